"""The snippets in the manual, run by the tools that they are for."""

import re

from support import ROOT, need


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


def test_vim_fixes_on_saving_and_lists_what_is_left(repo, folder):
    need("vim")
    folder.write({"vimrc": snippet("vim")})
    repo.write({"a b.py": 'import re \nre.compile("=s*")\n'})
    record = "call writefile([getline(1)] + map(getqflist(), 'bufname(v:val.bufnr) . v:val.lnum'), 'seen')"
    repo.run(
        "vim", "-Nes", "-i", "NONE", "-u", str(folder.path / "vimrc"), "a b.py", "+w", f"+{record}", "+qa!"
    )
    assert repo.read("seen") == b"import re\na b.py2\n" and repo.read("a b.py").startswith(b"import re\n")
