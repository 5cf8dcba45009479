"""Answering the assistant's question from any page."""

from functools import partial

from assistant.agent import replies
from assistant.journal.notices import Notice
from assistant.tui.shell import Shell, anywhere
from assistant.tui.widgets.prompt import ANSWER_KEYS, Prompt

_NEED_A_QUESTION = {"answer", "answer_other", "snooze", "dismiss_prompt"}


class Answering(Shell):
    """Its keys do nothing else on any page, so a question that turns up never changes what a key does."""

    BINDINGS = [
        *(
            anywhere(key, f"answer({n})", f"Answer {n + 1}", "Answer the question", f"prompt.answer_{n + 1}")
            for n, key in enumerate(ANSWER_KEYS)
        ),
        anywhere("Y", "answer_other", "Other answer", "Answer with any activity", "prompt.other"),
        anywhere("L", "snooze", "Later", "Ask the question again later", "prompt.snooze"),
        anywhere("D", "dismiss_prompt", "Dismiss", "Leave the question unanswered", "prompt.dismiss"),
    ]
    _question: Notice | None = None

    @property
    def question(self) -> Notice:
        assert self._question
        return self._question

    def show_question(self) -> None:
        self._question = replies.open_prompt(self.workspace)
        if self.page:
            self.page.query_one(Prompt).show(self._question)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return bool(self._question and parameters[0] in range(len(self._question.options)))
        return bool(self._question) or action not in _NEED_A_QUESTION

    def action_answer(self, index: int) -> None:
        self._answer(self.question, index)

    async def action_answer_other(self) -> None:
        from assistant.tui.screens.picker import Picker

        span = self.question.span
        picker = Picker(self.question.title, at=span.start if span else None)
        await self.open(picker, partial(self._answer, self.question))

    def action_snooze(self) -> None:
        self.done(replies.snooze(self.workspace, notice_id=self.question.id), undoable=False)

    def action_dismiss_prompt(self) -> None:
        self.done(replies.dismiss(self.workspace, self.question.id), undoable=False)

    def _answer(self, question: Notice, choice: int | str) -> None:
        self.done(replies.answer(self.workspace, choice, question.id))
