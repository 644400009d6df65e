package repl

import (
	"context"
	"strings"

	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/problem"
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
		err := r.desk().changeOptions(ctx, false, func(table *problem.Table) (*problem.Table, error) {
			return options.SetFact(table, fact.option.ID, fact.attribute, fact.cell)
		})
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

// parseFact parts "Blue Door outdoor seating yes" into an option and what is said of it.
func (r *REPL) parseFact(board Board, args string) (statedFact, error) {
	words := strings.Fields(args)
	if len(words) < 2 {
		return statedFact{}, fault.Invalidf("a fact needs an option, a column and a value, as in /fact Lotus price $28")
	}
	option, named, err := leadingOption(board, words[:len(words)-1])
	if err != nil {
		return statedFact{}, err
	}
	fact, err := options.ReadFact(board.Table, strings.Join(words[named:], " "), r.zone())
	return statedFact{option, fact.Attribute, fact.Cell}, err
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
