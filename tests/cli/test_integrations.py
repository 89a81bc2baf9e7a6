"""The snippets in the manual, run by the tools that they are for."""

import re

from support import ROOT


def snippet(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs/integrations.md").read_text())[1]


def test_the_git_hook_commits_the_fixed_text(repo):
    repo.commit({"a.py": "a = 1\n"})
    repo.write({".git/hooks/pre-commit": snippet("sh"), "a.py": "a = 2 \n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    repo.git("add", "a.py")
    repo.write({"a.py": "a = 2 \nunstaged = 3 \n"})
    repo.git("commit", "-m", "change")
    assert repo.git("show", "HEAD:a.py") == b"a = 2\n" and repo.read("a.py") == b"a = 2\nunstaged = 3 \n"
