"""A small client of the Language Server Protocol, which shares no code with the server's library."""

import json
import re
import subprocess


class Editor:
    def __init__(self, *folders, command=("hygiene", "server"), capabilities=None):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd="/")
        self.texts, self.diagnostics, self.messages, self.registered = {}, {}, [], []
        self._number = 0
        workspace = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        self.request(
            "initialize", processId=None, capabilities=capabilities or {}, workspaceFolders=workspace
        )
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._send(id=0, method="shutdown")
        self._send(method="exit")
        self.process.communicate(timeout=60)
        assert self.process.returncode == 0

    def notify(self, method, **params):
        self._send(method=method, params=params)

    def request(self, method, **params):
        self._number += 1
        self._send(id=self._number, method=method, params=params)
        answer = self._until(lambda message: message.get("id") == self._number and "method" not in message)
        return answer["result"]

    def type(self, path, text):
        """Returns the diagnostics as (rule, line, first column, last column)."""
        self._number += 1
        document = {"uri": path.as_uri(), "version": self._number}
        if path in self.texts:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**document, "languageId": "", "text": text})
        self.texts[path] = text
        return self.published(path)

    def published(self, path):
        found = self._until(lambda message: message.get("params", {}).get("uri") == path.as_uri())
        self.diagnostics[path] = found["params"]["diagnostics"]
        ranges = [
            (each["code"], each["range"]["start"], each["range"]["end"]) for each in self.diagnostics[path]
        ]
        return [(code, start["line"], start["character"], end["character"]) for code, start, end in ranges]

    def ask(self, method, path, **params):
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **params)

    def format(self, path):
        return self.ask("formatting", path, options={"tabSize": 4, "insertSpaces": True})

    def actions(self, path, line, **context):
        """By title, the text after each."""
        place = {"line": line, "character": 0}
        found = self.ask(
            "codeAction", path, range={"start": place, "end": place}, context={"diagnostics": [], **context}
        )
        return {each["title"]: self.edited(path, each["edit"]["changes"][path.as_uri()]) for each in found}

    def edited(self, path, edits):
        lines = [
            line.encode("utf-16-le") for line in re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.texts[path])
        ]

        def offset(place):
            line, column = place["line"], 2 * place["character"]
            assert column <= len(lines[line].decode("utf-16-le").rstrip("\r\n").encode("utf-16-le"))
            return sum(map(len, lines[:line])) + column

        text = b"".join(lines)
        for edit in reversed(edits):
            start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
            text = text[:start] + edit["newText"].encode("utf-16-le") + text[end:]
        return text.decode("utf-16-le")

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _until(self, is_awaited):
        while True:
            headers = dict(line.split(b":") for line in iter(self.process.stdout.readline, b"\r\n"))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if message.get("method") == "window/showMessage":
                self.messages.append(message["params"]["message"])
            if message.get("method") == "client/registerCapability":
                self.registered.append(message["params"])
                self._send(id=message["id"], result=None)
            if is_awaited(message):
                return message
