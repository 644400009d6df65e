package repl

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

func sideCommand() command {
	return command{
		name: "side", aliases: []string{"sides"}, args: "NAME TEXT", summary: "add to what one party says; /side me brings in your preferences",
		example: "/side Ana at most $30, closer is better", run: (*REPL).side, complete: (*REPL).completeSide,
		forms: []HelpLine{
			{Usage: "/side me", Summary: "make your learned preferences your private side"},
			{Usage: "/side [NAME]", Summary: "show what was read, with its numbers"},
			{Usage: "/side NAME drop N", Summary: "take a rule back; drop unread gives up what could not be read"},
			{Usage: "/side NAME confirm N", Summary: "count a rule that was in doubt"},
			{Usage: "/side NAME first N", Summary: "put a preference before the others"},
			{Usage: "/side NAME clear", Summary: "start that side again; remove takes it out"},
		},
	}
}

// fullName is a name of several words, each with a capital, and then a colon.
var fullName = regexp.MustCompile(`(?s)^((\p{Lu}\pL*)(?: \p{Lu}\pL*){1,2}):\s(.*)$`)

// cutName splits a side's name from its words. A name is one word, unless it is quoted, is a side's already or ends at a colon.
func cutName(board Board, args string) (name, words string) {
	if quoted, opened := strings.CutPrefix(args, `"`); opened {
		if name, words, closed := strings.Cut(quoted, `"`); closed {
			return name, strings.TrimLeft(words, ": ")
		}
	}
	for _, side := range board.Sides {
		if strings.Contains(side.Name, " ") && len(side.Name) > len(name) && opensWith(args, side.Name) {
			name = side.Name
		}
	}
	if name != "" {
		return name, strings.TrimLeft(args[len(name):], ":, ")
	}
	if found := fullName.FindStringSubmatch(args); found != nil {
		if _, known := board.side(found[2]); !known {
			return found[1], strings.TrimSpace(found[3])
		}
	}
	name, words = cutWord(args)
	return strings.TrimRight(name, ":,"), words
}

// opensWith reports whether the text starts with the whole of a name, in any letter case.
func opensWith(text, name string) bool {
	if len(text) < len(name) || !strings.EqualFold(text[:len(name)], name) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[len(name):])
	return !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

func (r *REPL) side(ctx context.Context, args string) error {
	board, err := r.board(ctx)
	if err != nil {
		return err
	}
	name, words := cutName(board, args)
	if _, known := board.side(name); board.Own != "" && name != "" && !known && !strings.EqualFold(name, draft.Me) {
		name, words = draft.Me, args
	}
	switch side, known := board.side(name); {
	case name == "" && len(board.Sides) > 0:
		r.send(ctx, SidesRead{Echoes: board.View.Echoes()})
		return nil
	case words == "" && strings.EqualFold(name, draft.Me):
		return r.adoptPreferences(ctx)
	case words == "" && known:
		r.send(ctx, SidesRead{Echoes: []explain.Echo{side.Echo}})
		return nil
	case words == "":
		return fault.Invalidf("give a name and what they want, as in /side Ana at most $30, closer is better")
	case strings.EqualFold(words, "remove"):
		board, err := r.editDraft(ctx, func(e *draft.Editor) error { return e.RemoveSide(name) })
		if err == nil {
			r.say(ctx, "✓ Took out the side "+cmp.Or(side.Name, name)+".")
			r.stand(ctx, board)
		}
		return err
	case !known && name != draft.Me && opensWish(name):
		return fault.Invalidf("start with whose side this is, as in /side Ana %s, or /side me %[1]s", problem.Excerpt(args))
	}
	return r.changeSide(ctx, name, stance.ParseChange(words))
}

// opensWish reports whether a word starts a wish, so that "/side not over $30" is not taken for a side called "not".
func opensWish(word string) bool {
	const openers = "i i'm im i'd id we my our it a an the at no not nothing never only must can't cant don't dont under over below " +
		"above less more max min maximum minimum between up any anything ideally prefer needs need has have if cheaper cheapest closer"
	return slices.Contains(strings.Fields(openers), word) ||
		slices.Contains([]string{"I", "I'm", "I'd", "We", "At", "No", "Not", "Must"}, word) || strings.ContainsAny(word, "$€£<>")
}

func (r *REPL) answer(ctx context.Context, args string) error {
	board, err := r.board(ctx)
	if err != nil {
		return err
	}
	name, words := cutName(board, args)
	if words == "" {
		return fault.Invalidf("give a name and what they answered, as in /answer Bo no less than $420")
	}
	return r.changeSide(ctx, name, stance.Change{Verb: stance.Relay, Words: words})
}

func (r *REPL) changeSide(ctx context.Context, name string, change stance.Change) error {
	before, err := r.board(ctx)
	if err != nil {
		return err
	}
	after, err := r.changing(ctx, func() error { return r.desk().changeSide(ctx, name, change) })
	if err != nil {
		return err
	}
	facts := changedFacts(before, after)
	switch {
	case len(facts) > 0:
		r.say(ctx, "✓ Noted: "+strings.Join(facts, "; ")+".")
	case len(changedEchoes(before.View, after.View)) == 0:
		r.say(ctx, "! That changes nothing: it holds no new limit or wish. A fact that is known already is changed with /fact.")
		return nil
	}
	for _, echo := range changedEchoes(before.View, after.View) {
		if after, err = r.offerColumns(ctx, before, after, echo); err != nil {
			return err
		}
	}
	r.stand(ctx, after)
	return nil
}

// mostFactsNoted bounds the facts that one statement is reported to have filled in.
const mostFactsNoted = 12

// changedFacts words the cells that differ between two boards over the same options.
func changedFacts(before, after Board) []string {
	var facts []string
	if before.Table == after.Table || len(before.Table.Options) != len(after.Table.Options) {
		return nil
	}
	for column, attribute := range after.Table.Attributes[:min(len(before.Table.Attributes), len(after.Table.Attributes))] {
		for option := 0; option < len(after.Table.Options) && len(facts) < mostFactsNoted; option++ {
			if before.Table.Columns[column].State(option) != after.Table.Columns[column].State(option) {
				facts = append(facts, after.View.Name(option)+" · "+attribute.Name()+": "+attribute.FormatCell(after.Table.Cell(option, column), ""))
			}
		}
	}
	return facts
}

// offerColumns offers to add each column that a side has just asked about and the table lacks.
func (r *REPL) offerColumns(ctx context.Context, before, board Board, echo explain.Echo) (Board, error) {
	earlier, _ := before.side(echo.PartyID)
	for _, wish := range echo.Unsupported {
		old := slices.ContainsFunc(earlier.Unsupported, func(other problem.Unsupported) bool { return other.Text == wish.Text })
		if wish.Column == nil || old || board.View.Len() == 0 || slices.Contains(board.Table.AttributeIDs(), wish.Column.ID) {
			continue
		}
		yes, err := r.frontend.Confirm(ctx, fmt.Sprintf("Add a column for %q, and ask for it about each option?", wish.Column.Name()))
		if err != nil {
			return board, err
		}
		if !yes {
			continue
		}
		board, err = r.changing(ctx, func() error {
			return r.desk().changeOptions(ctx, false, func(current *problem.Table) (*problem.Table, error) {
				return options.AddColumn(current, *wish.Column)
			})
		})
		if err != nil {
			return board, err
		}
		r.say(ctx, "Added the column "+wish.Column.Name()+". Its facts are unknown for now.", "/questions")
	}
	return board, nil
}

func (r *REPL) adoptPreferences(ctx context.Context) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	own, learned, err := r.desk().offer(ctx)
	if err != nil {
		return err
	}
	ids := own.Unadopted(learned)
	offered := Offered{}
	for _, row := range learned.Unchecked {
		offered.Unchecked = append(offered.Unchecked, row.Statement)
	}
	for _, id := range ids {
		party, err := spec.SchemaOf(board.Table).Party(spec.CompiledParty{ID: own.ID, Rules: learned.Readings[id].Party.Rules})
		if err != nil {
			return err
		}
		for _, rule := range explain.EchoOf(party, board.Table.Attributes, board.Table.Options...).Rules {
			offered.Rules = append(offered.Rules, OfferedRule{Worded: rule, PreferenceID: id})
		}
	}
	if side, joined := board.side(own.ID); joined && len(ids) == 0 && len(side.Rules) > 0 {
		r.send(ctx, SidesRead{Echoes: []explain.Echo{side.Echo}})
		return nil
	}
	r.send(ctx, offered)
	if len(ids) > 0 {
		yes, err := r.frontend.Confirm(ctx, "Bring "+phrase.Agree(len(offered.Rules), "this", "these")+" to the table as your private side?")
		if err != nil || !yes {
			return err
		}
	} else if len(offered.Unchecked) == 0 {
		return nil
	}
	if err := r.desk().changeSide(ctx, draft.Me, stance.Change{Verb: stance.Adopt, PreferenceIDs: ids}); err != nil {
		return err
	}
	if board, err = r.board(ctx); err == nil && len(ids) > 0 {
		r.say(ctx, "✓ Your preferences now speak for you.")
		r.stand(ctx, board)
	}
	return err
}

// suggestOwnSide points out that what Parley has learned bears on the options.
func (r *REPL) suggestOwnSide(ctx context.Context) error {
	own, learned, err := r.desk().offer(ctx)
	if count := len(own.Unadopted(learned)); count > 0 {
		r.say(ctx, fmt.Sprintf("♥ %d of your preferences %s on these options.", count, phrase.Agree(count, "bears", "bear")), "/side me")
	}
	return err
}

func (r *REPL) completeSide(ctx context.Context, _ string) []Completion {
	board, err := r.Seat().Board(ctx)
	if err != nil {
		return nil
	}
	offers := []Completion{{Text: draft.Me, Note: "your own side"}}
	for _, side := range board.Sides {
		if side.PartyID != draft.Me {
			offers = append(offers, Completion{Text: side.Name, Note: phrase.Count(len(side.Rules), "rule")})
		}
	}
	return offers
}
