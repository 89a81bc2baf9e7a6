import os
import signal
import sysconfig

import pytest
from hypothesis import HealthCheck, settings
from support import Repository

# The commands under test are those of this environment, and nobody's own git settings apply.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT", "NO_COLOR", "HYGIENE_"))]:
    del os.environ[name]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of a thousand runs compiles the package anew
os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", LC_ALL="C.UTF-8")
for role in ("AUTHOR", "COMMITTER"):
    os.environ.update({f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.com"})

# In the background or under nohup these are ignored, and so they would be by the commands that we interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
for number in signal.SIGHUP, signal.SIGQUIT:
    signal.signal(number, signal.SIG_DFL)

# FUZZ_EXAMPLES turns the quick, seeded properties into a long random search.
examples = int(os.environ.get("FUZZ_EXAMPLES", 0))
settings.register_profile(
    "ours",
    max_examples=examples or 100,
    derandomize=not examples,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("ours")


@pytest.fixture
def repo(tmp_path):
    return Repository.create(tmp_path / "repo")


@pytest.fixture
def folder(tmp_path):
    """A tree outside git."""
    (tmp_path / "plain").mkdir()
    return Repository(tmp_path / "plain")
