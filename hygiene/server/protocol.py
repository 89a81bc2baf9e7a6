"""Connects the editor's requests to the answers. Whatever fails is a message, and the server goes on."""

import os
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from hygiene import __version__
from hygiene.core.errors import describe_failure
from hygiene.files.target import SETTINGS_NAMES
from hygiene.output.text import printable
from hygiene.server.answers import FIX_ALL, Answers
from hygiene.server.document import Document
from hygiene.settings.model import BASELINE_NAME

T = TypeVar("T")

_WATCHED = (*SETTINGS_NAMES, BASELINE_NAME, ".editorconfig", ".gitattributes")

# Whole texts: pygls would place an incremental change wrongly after a form feed.
server = LanguageServer("hygiene", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
_last_told: dict[str, set[str]] = {}
"""By document, so that a keystroke does not repeat a message."""
_client = types.ClientInfo("")


def _answer(uri: str, ask: Callable[[Answers], T]) -> T | None:
    workspace = server.workspace
    if not _is_open(uri) or (path := _path_of(uri)) is None:
        return None
    folders = [_path_of(each) or "" for each in (*workspace.folders, workspace.root_uri or "")]
    try:
        document = Document(path, workspace.get_text_document(uri).source, folders)
        answer = ask(Answers(uri, document, workspace.position_codec.client_num_units, _client.name))
    except Exception as error:
        _tell(uri, types.MessageType.Error, {f"{os.path.basename(path)}: {describe_failure(error)}"})
        return None
    _tell(uri, types.MessageType.Warning, set(document.warnings))
    return answer


def _is_open(uri: str) -> bool:
    return unquote(uri) in server.workspace.text_documents


def _path_of(uri: str) -> str | None:
    """Where saving would write. None for a text that is no file, or is git's own, such as a hunk to edit."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    path = path and os.path.realpath(path)
    return path if path and ".git" not in path.split(os.sep) else None


def _tell(uri: str, kind: types.MessageType, messages: set[str]) -> None:
    for message in sorted(messages.difference(*_last_told.values())):
        server.window_show_message(types.ShowMessageParams(kind, printable(f"hygiene: {message}")))
    _last_told[uri] = messages


def _publish(uri: str) -> None:
    diagnostics = _answer(uri, Answers.diagnostics) or []
    version = server.workspace.get_text_document(uri).version if _is_open(uri) else None
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))


@server.feature(types.INITIALIZE)
def _learn_the_client(params: types.InitializeParams) -> None:
    _client.name = params.client_info.name if params.client_info else ""


@server.feature(types.INITIALIZED)
def _watch_the_settings(params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    if (
        workspace
        and workspace.did_change_watched_files
        and workspace.did_change_watched_files.dynamic_registration
    ):
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in _WATCHED]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    _publish(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    _publish(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    _last_told.pop(params.text_document.uri, None)
    _publish(params.text_document.uri)


def _publish_all() -> None:
    """Another file can change a text's settings, or its role."""
    for document in list(server.workspace.text_documents.values()):
        _publish(document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: types.DidSaveTextDocumentParams) -> None:
    _publish_all()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _files_changed(params: types.DidChangeWatchedFilesParams) -> None:
    _publish_all()


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    return _answer(params.text_document.uri, Answers.formatting)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    return _answer(params.text_document.uri, lambda answers: answers.hover(params.position))


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL])
)
def _actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    kinds = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    return _answer(params.text_document.uri, lambda answers: list(answers.actions(params.range, kinds)))
