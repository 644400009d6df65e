package prefs

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/mine"
	"parley/engine/read/text"
	"parley/engine/transcript"
)

// Erased stands where forgotten words were.
const Erased = "[forgotten]"

// Forget deletes rows, with their earlier wordings and any retired row that says the same, and erases their words from
// the other rows' quotes, the transcript and the files on disk.
// It returns the rows that the ids named.
func (s *Service) Forget(ctx context.Context, actor access.Actor, ids ...string) ([]Row, error) {
	forgotten, err := apply(ctx, s, actor, func(u *update) (rows []Row, err error) {
		for _, id := range ids {
			row, err := resolve(u, id)
			if err != nil {
				return nil, err
			}
			if !hasID(rows, row.ID) {
				rows = append(rows, row)
			}
		}
		return rows, u.forget(rows)
	})
	if err != nil {
		return nil, err
	}
	if err := s.store.Scrub(context.WithoutCancel(ctx)); err != nil {
		return forgotten, fault.New(fault.Unavailable,
			"the words are deleted, but may linger in the database's unused space until the next forget: %w", err)
	}
	return forgotten, nil
}

func (u *update) forget(rows []Row) error {
	var marks, sayings []string
	for queue := slices.Clone(rows); len(queue) > 0; queue = queue[1:] {
		row := queue[0]
		history, err := u.History(row.ID)
		if err != nil {
			return err
		}
		marks = append(marks, ShortID(row.ID), problem.Excerpt(row.Statement))
		sayings = append(sayings, row.Statement, string(row.Evidence))
		for _, event := range history {
			sayings = append(sayings, event.Quote)
		}
		if err := u.Delete(row.ID); err != nil {
			return err
		}
		twins, err := retiredTwins(u, row, history[0])
		if err != nil {
			return err
		}
		for _, twin := range twins {
			if !hasID(queue, twin.ID) {
				queue = append(queue, twin)
			}
		}
	}
	words, err := ownWords(u, sayings)
	if err != nil {
		return err
	}
	e := erasure{sayings: anyOf(sayings), marks: anyOf(marks), words: words}
	if err := u.RewriteQuotes(e.quote); err != nil {
		return err
	}
	return u.RewriteTranscript(e.exchange)
}

func hasID(rows []Row, id string) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return row.ID == id })
}

// retiredTwins returns the retired rows that would give a forgotten one away, given the event that made it.
func retiredTwins(r Reader, row Row, origin Event) ([]Row, error) {
	known, err := compare(r, row)
	if err != nil {
		return nil, err
	}
	twins := slices.Concat(known.same[Deprecated], known.same[Rejected])
	old, err := lookup(r, string(row.Replaces))
	// An edited proposal may name not its earlier wording, which was rejected, but the active row that it contradicted.
	if old != nil && origin.Name == WasEdited && (old.State == Rejected || old.State == Deprecated && origin.To == Active) {
		twins = append(twins, *old)
	}
	return twins, err
}

// ownWords returns the stems of the sayings' content words that no remaining row has in its statement.
func ownWords(r Reader, sayings []string) (map[string]bool, error) {
	own := map[string]bool{}
	for _, saying := range sayings {
		for _, term := range mine.Terms(saying) {
			own[term] = true
		}
	}
	rows, err := everyRow(r)
	for _, row := range rows {
		for _, term := range mine.Terms(row.Statement) {
			delete(own, term)
		}
	}
	return own, err
}

// anyOf matches any of the phrases as whole words, in any case and spacing, and the longest where several would.
func anyOf(phrases []string) *regexp.Regexp {
	var patterns []string
	for _, phrase := range phrases {
		if phrase = oneLine(phrase); phrase != "" {
			spaced := strings.ReplaceAll(regexp.QuoteMeta(phrase), " ", `\s+`)
			patterns = append(patterns, boundary(phrase[0])+spaced+boundary(phrase[len(phrase)-1]))
		}
	}
	slices.Sort(patterns)
	pattern := regexp.MustCompile(`(?i)` + strings.Join(slices.Compact(patterns), "|"))
	pattern.Longest()
	return pattern
}

// boundary is empty beside a character for which \b means nothing.
func boundary(edge byte) string {
	if lower := edge | 0x20; 'a' <= lower && lower <= 'z' {
		return `\b`
	}
	return ""
}

// erasure is the words to erase. A whole saying goes wherever it stands. A word by itself goes only from text that is
// about a forgotten row, since elsewhere it means something else.
type erasure struct {
	sayings *regexp.Regexp
	// marks are the other ways in which an output refers to a row.
	marks *regexp.Regexp
	words map[string]bool
}

func (e erasure) quote(quote string) string {
	if e.sayings.MatchString(quote) {
		return e.eraseWords(quote)
	}
	return quote
}

var preferenceCommand = regexp.MustCompile(`(?i)^/(?:pref\w*\s+\w+|memories|context|check)\s`)

func (e erasure) exchange(entries []transcript.Entry) {
	about := func(entry transcript.Entry) bool {
		return e.sayings.MatchString(entry.Text) || e.marks.MatchString(entry.Text)
	}
	if !slices.ContainsFunc(entries, about) && !preferenceCommand.MatchString(entries[0].Text) {
		return
	}
	for i, entry := range entries {
		if entry.Role == transcript.Output && about(entry) {
			// An output also says in other words what the row enforces, and can be had again.
			entries[i].Text = Erased
			continue
		}
		command := preferenceCommand.FindString(entry.Text)
		rest := e.sayings.ReplaceAllLiteralString(entry.Text[len(command):], Erased)
		entries[i].Text = command + e.eraseWords(rest)
	}
}

func (e erasure) eraseWords(source string) string {
	var out strings.Builder
	from := 0
	for _, token := range text.Tokenize(source) {
		if e.words[token.Stem] && token.Start >= from && !strings.HasPrefix(source[max(0, token.Start-1):], Erased) {
			out.WriteString(source[from:token.Start] + Erased)
			from = token.End
		}
	}
	return out.String() + source[from:]
}
