"""Edits a pre-commit or prek configuration: takes out the hooks that our rules replace, and adds ours."""

import os
from contextlib import suppress
from typing import Any

from hygiene.core.errors import HygieneError
from hygiene.setup.carried import FileList, Stays
from hygiene.setup.document import Document
from hygiene.setup.hooks import toml_text, yaml_text
from hygiene.setup.hooks.file_lists import placed, shared_files, strings
from hygiene.setup.hooks.old_hooks import carry_hook, stages_in
from hygiene.setup.hooks.own_hook import (
    HOOK_ON_PATH,
    TEXT_ONLY_HOOK,
    Retired,
    Selectors,
    as_published,
    is_on_path,
    is_ours,
    limits_of,
    only_checks,
    own_repo,
)
from hygiene.setup.origin import Origin
from hygiene.setup.project import Project
from hygiene.setup.selections import used_hook_ids
from hygiene.setup.settings_file import SettingsFile


class HookConfig:
    def __init__(
        self, document: Document, settings: SettingsFile, origin: Origin | None, project: Project
    ) -> None:
        self.document, self._settings, self._project, self._notes = document, settings, project, project.notes
        self._retired: list[Retired] = []
        self._is_toml = os.path.basename(document.path) == "prek.toml"
        self._editor = toml_text if self._is_toml else yaml_text
        try:
            self._config = self._editor.load(document.text) or {}
            self._repos: list[dict[str, Any]] = _listed(self._config, "repos")
            self.hooks = [(repo, hook) for repo in self._repos for hook in _listed(repo, "hooks")]
            self.shared: FileList = shared_files(self._config)
            """The limits that hold for all of its hooks."""
        except HygieneError as error:
            raise HygieneError(f"{document.name}: {error}") from None
        self._origin, self._ours = origin, own_repo(origin, self._config)
        self.had_ours = self.has_ours = any(is_ours(hook) for _, hook in self.hooks)

    @property
    def adds_ours(self) -> bool:
        return self.has_ours and not self.had_ours

    def migrate(self, inherited: FileList) -> None:
        """`inherited` is the part of `shared` that each rule has to repeat."""
        for repo, hook in self.hooks:
            try:
                if not (found := carry_hook(repo, hook, self._config, inherited, self._project)):
                    continue
                carried, stages = found
                selectors = self._selectors_of(hook)
                self._settings.require_room(carried)
                comments = self._replace(
                    repo, hook, None if self.has_ours else self._ours, takes_comments=True
                )
            except HygieneError as reason:
                self._notes.append(f"{hook.get('id')} stays where it is: {reason}.")
                continue
            rules = self._settings.add(carried._replace(comments=placed(comments, carried.files)))
            self._retired.append(Retired(rules, selectors, stages, hook.get("priority"), carried.rewrites))

    def _selectors_of(self, hook: dict[str, Any]) -> Selectors:
        names = {str(hook[key]) for key in ("id", "alias") if key in hook}
        service = self._config.get("ci")  # pre-commit.ci
        skipped = strings(service, "skip") if isinstance(service, dict) else ()
        alias, *more = sorted(used_hook_ids(self._project, names) | names.intersection(skipped)) or [""]
        if more:
            raise Stays(f"the project selects it both as `{alias}` and as `{more[0]}`")
        selectors = Selectors(alias or None, frozenset(strings(hook, "groups")), stages_in(hook, "stages"))
        ours = next((each for _, each in self.hooks if is_ours(each)), None)
        if ours and (alias or selectors.groups != set(strings(ours, "groups"))):
            raise Stays(f"a run can select it apart from the hook `{ours.get('id')}`")
        return selectors

    def add_ours(self) -> None:
        for repo in list(self._repos):
            if self.had_ours and (ours := [hook for hook in repo.get("hooks") or () if is_ours(hook)]):
                self._update_ours(repo, ours)
        if self.adds_ours:
            self._schedule_ours()
        if self.has_ours:
            return
        if any("lintrunner" in str(hook.get("entry")).split() for _, hook in self.hooks):
            self._notes.append(f"{self.document.name} runs lintrunner, so it needs no hook of ours.")
            return
        try:
            self._commit(*self._with(self._ours, 0))
        except Stays:
            listing = yaml_text.block(self._ours)
            self._notes.append(
                f"{self.document.name} cannot be edited safely. Add this under `repos`:\n{listing}"
            )

    def _schedule_ours(self) -> None:
        """It went in for the first retired hook, before the others were known."""
        scheduled = own_repo(self._origin, self._config, self._retired)
        if scheduled != self._ours:
            self._replace(self._ours, self._ours["hooks"][0], scheduled)
        for hook in scheduled["hooks"]:
            if "alias" in hook:
                self._notes.append(
                    f"The project selects {hook['alias']} by name, so a hook of ours has that alias."
                )

    def _update_ours(self, repo: dict[str, Any], hooks: list[dict[str, Any]]) -> None:
        """Hooks that were already there have to see what the retired ones saw, and follow `--source`."""
        is_repinned = self._origin is not None and self._origin.is_named
        wanted = None
        if hooks == [TEXT_ONLY_HOOK] or [{**hook, "verbose": True} for hook in hooks] == [HOOK_ON_PATH]:
            wanted = self._ours if self._retired or is_repinned else None
        else:
            self._name_limits(hooks[0])
            if is_repinned and ("rev" in repo or all(map(is_on_path, hooks))):
                wanted = {**self._ours, "hooks": [as_published(hook) for hook in hooks]}
        if wanted and wanted != {**repo, "hooks": hooks}:
            with suppress(Stays):
                for hook in hooks:
                    self._replace(repo, hook, wanted if hook is hooks[0] else None)

    def _name_limits(self, hook: dict[str, Any]) -> None:
        if only_checks(hook) and any(each.rewrites for each in self._retired):
            self._notes.append(
                f"Retired hooks rewrote files. {hook.get('id')} only reports; `hygiene` would fix."
            )
        if self._retired and (limits := limits_of(as_published(hook))):
            self._notes.append(f"The hook {hook.get('id')} has {limits}, which now limit the new rules too.")

    def _replace(
        self,
        repo: dict[str, Any],
        hook: dict[str, Any],
        added: dict[str, Any] | None,
        takes_comments: bool = False,
    ) -> dict[str, list[str]]:
        """Take out a hook, and put `added` after its repository. Returns the comments that went with it."""
        text, repos = self.document.text, list(self._repos)
        if added:
            text, repos = self._with(added, repos.index(repo) + 1)
        at, left = repos.index(repo), list(repo["hooks"])
        position = left.index(hook)
        del left[position]
        comments: dict[str, list[str]] = {}
        if takes_comments and not self._is_toml:
            text, comments = yaml_text.take_comments(text, at, position if left else None)
        text = self._editor.without(text, at, position if left else None)
        repos[at : at + 1] = [{**repo, "hooks": left}] if left else []
        self._commit(text, repos)
        repo["hooks"] = left  # for its other hooks to find it
        return comments

    def _with(self, added: dict[str, Any], index: int) -> tuple[str, list[dict[str, Any]]]:
        if self._is_toml:
            index = len(self._repos)  # between two tables, it would part the second from its comment
        text = self._editor.with_repo(self.document.text, index, added)
        self._require_same(text, repos := [*self._repos[:index], added, *self._repos[index:]])
        return text, repos

    def _commit(self, text: str, repos: list[dict[str, Any]]) -> None:
        self._require_same(text, repos)
        self.document.text, self._repos, self.has_ours = text, repos, True

    def _require_same(self, text: str, repos: list[dict[str, Any]]) -> None:
        try:
            is_same = self._editor.load(text) == {**self._config, "repos": repos}
        except HygieneError:
            is_same = False
        if not is_same:
            raise Stays("the edit would change other parts of the file, as through an anchor")


def _listed(mapping: object, key: str) -> list[dict[str, Any]]:
    items = (mapping.get(key) or []) if isinstance(mapping, dict) else None
    if not isinstance(items, list) or not all(isinstance(each, dict) for each in items):
        raise HygieneError(f"`{key}` must be a list of mappings")
    return items
