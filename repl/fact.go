package repl

import (
	"context"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/table"
)

// statedFact is a cell as someone typed it.
type statedFact struct {
	option    problem.Option
	attribute problem.Attribute
	cell      problem.Cell
}

func (r *REPL) fact(ctx context.Context, args string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	fact, err := r.parseFact(board, args)
	if err != nil {
		return err
	}
	board, err = r.changing(ctx, func() error {
		err := r.desk().setFact(ctx, fact.option.ID, fact.attribute, fact.cell)
		if err == nil {
			r.say(ctx, "✓ "+fact.option.Name()+" · "+fact.attribute.Name()+": "+fact.attribute.FormatCell(fact.cell, ""))
		}
		return err
	})
	if err == nil {
		r.stand(ctx, board)
	}
	return err
}

// mostNameWords bounds the words of a name that /fact looks for, and so the ways to split its line.
const mostNameWords = 12

// parseFact splits "Blue Door outdoor seating yes" at the first place where a column follows an option.
func (r *REPL) parseFact(board Board, args string) (statedFact, error) {
	words := strings.Fields(args)
	if len(words) < 3 {
		return statedFact{}, fault.Invalidf("a fact needs an option, a column and a value, as in /fact Lotus price $28")
	}
	option, named, err := leadingOption(board, words[:len(words)-2])
	if err != nil {
		return statedFact{}, err
	}
	fact, rest := statedFact{option: option}, words[named:]
	for length := min(len(rest)-1, mostNameWords); length > 0; length-- {
		id := problem.Slug(strings.Join(rest[:length], " "))
		for _, attribute := range board.Table.Attributes {
			if id == attribute.ID || id == problem.Slug(attribute.Name()) {
				fact.attribute = attribute
				fact.cell, err = table.ParseCell(attribute, strings.Join(rest[length:], " "), r.zone())
				return fact, err
			}
		}
	}
	id := problem.Slug(rest[0])
	if nearest, near := fault.Nearest(id, board.Table.AttributeIDs()); near && len(id) > 3 || id == "" {
		return fact, fault.New(fault.NotFound, "no column is called %q; did you mean %q?", rest[0], nearest)
	}
	column, err := table.Infer(id, []table.Raw{{Kind: table.Written, Text: strings.Join(rest[1:], " ")}})
	if fact.attribute = column.Attribute; err == nil && column.Values[0] != nil {
		fact.cell = problem.KnownCell(column.Values[0])
	}
	return fact, err
}

// leadingOption finds the option that the most words from the start name, and says how many those are.
func leadingOption(board Board, words []string) (_ problem.Option, length int, err error) {
	for length = min(len(words), mostNameWords); length > 0; length-- {
		var option int
		if option, err = board.View.Find(strings.Trim(strings.Join(words[:length], " "), `"':`)); err == nil {
			return board.View.Option(option), length, nil
		}
	}
	return problem.Option{}, 0, err
}

func (r *REPL) completeFact(ctx context.Context, typed string) []Completion {
	if offers := r.completeOption(ctx, typed); len(offers) > 0 {
		return offers
	}
	board, err := r.Seat().Board(ctx)
	if err != nil {
		return nil
	}
	head := typed[:strings.LastIndex(typed, " ")+1]
	if _, err := board.View.Find(strings.TrimSpace(head)); err != nil {
		return nil
	}
	var offers []Completion
	for _, attribute := range board.Table.Attributes {
		offers = append(offers, Completion{Text: head + attribute.ID, Note: string(attribute.Type)})
	}
	return offers
}
