"""The entry point. It imports nothing heavy before it can catch a Ctrl-C."""

import gc
import os
import sys


def main(arguments: list[str] | None = None) -> None:
    # Our objects are many and mostly free of cycles, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 100)
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        status = 130
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on its way out, and print the failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = status if status == 130 else 2
    gc.freeze()  # spares Python a last collection on its way out
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    from hygiene.core.errors import describe_failure
    from hygiene.files.paths import settle_working_directory

    try:
        settle_working_directory()
        if arguments[:1] in (["check"], ["fix"]):
            from hygiene.cli.head_start import give_git_a_head_start
            from hygiene.cli.lint_options import protect_file_names, read_plain_options

            command = arguments[0]
            arguments = [command, *protect_file_names(command, arguments[1:])]
            if options := read_plain_options(command, arguments[1:]):
                give_git_a_head_start(options)
                from hygiene.cli.lint import lint

                return lint(command, options)

        if arguments[:1] == ["grep"] and arguments[1:2] not in ([], ["-h"], ["--help"]):
            from hygiene.cli.grep_run import grep

            return grep(arguments[1:])

        from hygiene.cli.app import invoke

        return invoke(arguments)
    except BrokenPipeError:
        return 2
    except Exception as error:
        from hygiene.output.text import printable

        file = f"{error.filename}: " if isinstance(error, OSError) and error.filename else ""
        print(printable(f"error: {file}{describe_failure(error)}"), file=sys.stderr)
        return 2
