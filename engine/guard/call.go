package guard

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strings"

	strict "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine/fault"
)

// MostCallBytes is the size of the largest call that the guard reads.
const MostCallBytes = 4 << 20

func errTooLarge() error {
	return fault.Invalidf("the call is over 4 MiB, or its tool's name over %d bytes", longestSubject)
}

// Call is a tool call.
type Call struct {
	Tool  string          `json:"tool_name"`
	Input json.RawMessage `json:"tool_input"`
}

// ReadCall reads one call as JSON, and ignores the other members that an agent's hook sends. A member that is given
// twice is refused, since the tool might take the one that the guard did not.
func ReadCall(from io.Reader) (Call, error) {
	const expected = `send one JSON object, as in {"tool_name": "buy", "tool_input": {"symbol": "DOGE"}}`
	input, err := io.ReadAll(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), MostCallBytes+1))
	if err != nil {
		return Call{}, fault.Invalidf("the call can't be read: %w", err)
	}
	if len(input) > MostCallBytes {
		return Call{}, errTooLarge()
	}
	if len(bytes.TrimSpace(input)) == 0 {
		return Call{}, fault.Invalidf("the input is empty; %s", expected)
	}
	var call struct {
		Tool  string         `json:"tool_name"`
		Input jsontext.Value `json:"tool_input"`
	}
	if err := strict.Unmarshal(input, &call); err != nil {
		return Call{}, fault.Invalidf("the input is malformed (%w); %s", err, expected)
	}
	if kind := call.Input.Kind(); call.Tool == "" || kind != '{' && kind != '[' && kind != '"' {
		return Call{}, fault.Invalidf("the input needs a tool_name and a tool_input; %s", expected)
	}
	return Call{Tool: call.Tool, Input: json.RawMessage(call.Input)}, nil
}

var (
	pairPattern = regexp.MustCompile(`^([\w.-]+)=("[^"]*"|'[^']*'|\S*)\s*`)
	// amountPattern is a word of a /check line that is a number, with or without a sign such as $ or x.
	amountPattern = regexp.MustCompile(`^\p{Sc}?[\d.,]+[kKxX%]?$`)
	shellNames    = regexp.MustCompile(`^(?i)(bash|sh|zsh|shell|terminal|run|exec)$`)
	programNames  = regexp.MustCompile(`^(git|gh|rm|sudo|npm|pnpm|yarn|pip|docker|kubectl|helm|terraform|aws|curl|chmod|psql|cat)$`)
)

// ParseLine reads what follows /check: a tool's name, then its arguments as JSON, as key=value pairs or as plain words.
func ParseLine(line string) (Call, error) {
	line = strings.TrimSpace(line)
	words := strings.Fields(line)
	if len(words) == 0 {
		return Call{}, fault.Invalidf("name a tool and its arguments, as in /check buy DOGE")
	}
	tool, rest := words[0], strings.TrimSpace(line[len(words[0]):])
	arguments := map[string]string{}
	switch {
	case strings.HasPrefix(line, "{"):
		return ReadCall(strings.NewReader(line))
	case strings.HasPrefix(rest, "{"), strings.HasPrefix(rest, "["):
		if err := strict.Unmarshal([]byte(rest), new(jsontext.Value)); err != nil {
			return Call{}, fault.Invalidf("the arguments are not valid JSON: %w", err)
		}
		return Call{Tool: tool, Input: json.RawMessage(rest)}, nil
	case programNames.MatchString(tool):
		tool, arguments["command"] = "bash", line
	case shellNames.MatchString(tool) && !strings.HasPrefix(rest, "command="):
		arguments["command"] = rest
	default:
		readWords(rest, arguments)
	}
	input, err := json.Marshal(arguments)
	return Call{Tool: tool, Input: input}, err
}

// readWords names plain words by their look and by the word before them: "5 DOGE on Base at 3x".
func readWords(rest string, arguments map[string]string) {
	name := "target"
	for rest != "" {
		if pair := pairPattern.FindStringSubmatch(rest); pair != nil {
			arguments[pair[1]], rest = strings.Trim(pair[2], `"'`), rest[len(pair[0]):]
			continue
		}
		word := strings.Fields(rest)[0]
		rest = strings.TrimSpace(rest[len(word):])
		key := name
		switch lower := strings.ToLower(word); {
		case lower == "to", lower == "from", lower == "on", lower == "at", lower == "for", lower == "into":
			name = lower
			continue
		case lower == "of":
			continue
		case amountPattern.MatchString(word) && strings.HasSuffix(lower, "x"):
			key = "leverage"
		case amountPattern.MatchString(word) && name == "at":
			key = "price"
		case amountPattern.MatchString(word):
			key = "amount"
		}
		arguments[key] = strings.TrimSpace(arguments[key] + " " + word)
	}
}
