package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/engine/chat"
	"parley/engine/prefs"
)

// chat runs a turn.
func (r *REPL) chat(ctx context.Context, input Input) error {
	if settled, err := r.settleQuestion(ctx, input); settled {
		return err
	}
	message := chat.Message{Seq: r.inputSeq, Text: input.Text, Typed: input.Typed()}
	hasModel, err := r.engine.Chat.HasModel(ctx, r.actor)
	switch {
	case err != nil:
		return err
	case hasModel:
		return r.converse(ctx, message)
	}
	learned, err := r.engine.Chat.Learn(ctx, r.actor, message)
	if err != nil {
		return err
	}
	answer, err := r.engine.Chat.Answer(ctx, r.actor, input.Text)
	if err == nil && (answer.Asked != chat.Nothing || !learned.FromMessage()) {
		r.send(ctx, r.reply(input.Text, answer))
	}
	r.tell(ctx, learned)
	return err
}

// reply is the answer, unless the message reads as a command without its slash. That is offered and never run, since
// chat must not change a preference on a guess.
func (r *REPL) reply(message string, answer chat.Answer) Event {
	const needsCommand = "That takes a command, which starts with a slash."
	word, rest := cutWord(strings.TrimRight(message, ".! "))
	if meant := r.commandsCalled(word); rest == "" && len(meant) > 0 {
		return Notice{Text: needsCommand, Try: meant}
	}
	action := strings.ToLower(word)
	if !slices.Contains([]string{"forget", "undo", "pause", "deprecate", "reject"}, action) || answer.Closest.ID == "" {
		return Answered{Answer: answer}
	}
	row := answer.Closest
	return Notice{
		Text: fmt.Sprintf("%s The closest preference is “%s”.", needsCommand, row.Statement),
		Try:  []string{"/preferences " + action + " " + prefs.ShortID(row.ID)},
	}
}

// tell comes last in a turn, so that its question stands just above the input, and comes even if the reply failed.
func (r *REPL) tell(ctx context.Context, learned chat.Learned) {
	if !learned.Empty() {
		r.learning.question = learned.Question
		learned.FellBack = r.shown(learned.FellBack)
		r.send(ctx, Learned{Learned: learned})
	}
}

// settleQuestion takes a plain yes or no as the answer to the last turn's question, if that is still open.
func (r *REPL) settleQuestion(ctx context.Context, input Input) (settled bool, err error) {
	id := r.learning.question
	r.learning.question = ""
	yes, answered := chat.Consent(input.Text)
	if id == "" || !answered {
		return false, nil
	}
	if row, err := r.engine.Prefs.Get(ctx, r.actor, id); err != nil || row.State != prefs.Proposed {
		return false, nil
	}
	if yes {
		return true, r.approve(ctx, id)
	}
	return true, r.reject(ctx, id)
}
