package sshd_test

import (
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/llm/llmtest"
	"parley/engine/prefs"
	"parley/engine/setting"
	"parley/store/storetest"
	"parley/ui/sshd"
)

func TestAKeyIsAUser(t *testing.T) {
	h := serve(t)
	ana, bo := h.admit("ana@laptop"), h.admit("bo")

	first := h.open(client{key: ana})
	first.Sees("ana@laptop")
	first.send("I never trade meme coins", "Active (1)")
	first.send("/theme light")
	first.send("/quit")
	first.ends(0, "")

	h.open(client{key: ana}).Sees("I never trade meme coins", "Active (1)")
	lacks(t, h.pipe(bo, "", "/preferences").stdout, "meme")
	for user, want := range map[string]string{userOf(ana): "light", userOf(bo): "", access.DefaultUser: ""} {
		if theme, err := h.Settings.Get(t.Context(), access.User(user), setting.Theme); err != nil || theme != want {
			t.Errorf("the theme of %s is %q (%v), want %q", user, theme, err, want)
		}
	}
	if page, err := h.Prefs.List(t.Context(), access.User(access.DefaultUser), prefs.Filter{}); err != nil || page.Total != 0 {
		t.Errorf("the SSH user name reached the local user's rows: %+v, %v", page, err)
	}
	lacks(t, h.log.String(), "meme")
}

func TestTwoScreensOfOneUserStayInStep(t *testing.T) {
	h := serve(t)
	ana := h.admit("ana")
	watching := h.open(client{key: ana})
	watching.Sees("ana")
	h.pipe(ana, "", "I never trade meme coins")
	watching.Sees("Active (1)", "Never trade meme coins")
}

func TestWhoeverIsNotAdmittedGetsOneSentence(t *testing.T) {
	h := serve(t)
	ana, limited, stranger := newKey(t), newKey(t), newKey(t)
	h.list(keyLine(ana) + " ana\n" + `from="10.0.0.0/8" ` + keyLine(limited) + " bo\n")

	refused(t, h.pipe(stranger, ""), gossh.FingerprintSHA256(stranger.PublicKey()))
	refused(t, h.pipe(stranger, "demo"), "not admitted")
	refused(t, h.pipe(nil, ""), "no key")
	refused(t, h.pipe(limited, ""), "refuses")
	for _, command := range []string{"ls /", "join", "join a b", "demo rent now", "psc_0123"} {
		refused(t, h.pipe(ana, command), "no shell")
	}
	h.open(client{key: stranger}).ends(1, "not admitted")
	h.open(client{key: ana, term: "dumb"}).ends(1, "ssh -T")
	has(t, h.log.String(), "authorized_keys:2", `\"from\" is not supported`)
	lacks(t, h.log.String(), "psc_0123")
}

func TestTheKeysAreReadAgain(t *testing.T) {
	h := serve(t)
	ana := newKey(t)
	refused(t, h.pipe(ana, ""), "not admitted")
	h.list(keyLine(ana) + " ana")
	has(t, h.pipe(ana, "", "I never trade meme coins").stdout, "Active now")
	h.list(keyLine(ana) + " renamed")
	h.open(client{key: ana}).Sees("renamed", "Active (1)")
	h.list("# " + keyLine(ana))
	refused(t, h.pipe(ana, ""), "not admitted")
	h.list(keyLine(ana))
	has(t, h.pipe(ana, "", "/preferences").stdout, "meme")
	must(t, os.Remove(h.keysFile))
	refused(t, h.pipe(ana, ""), "not admitted")
}

func TestRemovingAKeyEndsItsSessionsAndNoOthers(t *testing.T) {
	h := serve(t)
	ana, bo := h.admit("ana"), h.admit("bo")
	leaving, staying := h.open(client{key: ana}), h.open(client{key: bo})
	leaving.Sees("ana")
	staying.Sees("bo")
	h.list(keyLine(bo) + " bo")
	leaving.ends(1, "no longer admitted")
	staying.send("I never trade meme coins", "Active (1)")
}

func TestOpenSSHFindsItsListedKey(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("there is no ssh client")
	}
	h, folder := serve(t), t.TempDir()
	var listed string
	for _, name := range []string{"old", "work", "listed"} {
		_, private, _ := ed25519.GenerateKey(nil)
		block, err := gossh.MarshalPrivateKey(private, "")
		must(t, err)
		must(t, os.WriteFile(filepath.Join(folder, name), pem.EncodeToMemory(block), 0o600))
		key, err := gossh.NewSignerFromKey(private)
		must(t, err)
		listed = keyLine(key)
	}
	h.list(listed)
	must(t, os.WriteFile(filepath.Join(folder, "known"), []byte(knownhosts.Line([]string{h.address}, h.hostKey)), 0o600))

	for options, want := range map[string]string{
		"-i old -i work -i listed -o BatchMode=yes": "Active now",
		"-i old -i work -o BatchMode=yes":           "not admitted",
		"-o PubkeyAuthentication=no":                "no key",
	} {
		address, port, _ := net.SplitHostPort(h.address)
		command := exec.CommandContext(t.Context(), "ssh", strings.Fields(
			"-T -F none -o IdentityAgent=none -o IdentitiesOnly=yes -o UserKnownHostsFile=known "+options+" -p "+port+" "+address)...)
		command.Dir, command.Stdin = folder, strings.NewReader("I never trade meme coins\n")
		output, _ := command.CombinedOutput()
		has(t, string(output), want)
	}
}

func TestWithNoTerminalItGoesALineAtATime(t *testing.T) {
	h := serve(t)
	ana := h.admit("ana")
	got := h.pipe(ana, "", "I never trade meme coins", "/nonsense", "/preferences forget")
	has(t, got.stdout, "Active now")
	has(t, got.stderr, "ssh -t", "/nonsense is not a command", "--yes")
	lacks(t, got.stdout+got.stderr, "\x1b", "\r")
	if got.status != 1 {
		t.Errorf("a line failed, and the status is %d", got.status)
	}
	got = h.pipe(ana, "--yes", "I never short ETH", "/preferences forget", "/check short ETH")
	has(t, strings.ToLower(got.stdout), "allow")
	if got.status != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAVisitorGetsASandbox(t *testing.T) {
	h := serve(t, withDemo)
	visitor := h.open(client{})
	visitor.Sees("demo, nothing is kept")
	visitor.send("/demo end", "visitor (not kept)")
	visitor.send("I never trade meme coins", "Active (1)")

	other := h.pipe(newKey(t), "demo rent")
	has(t, other.stdout, "/options split")
	has(t, h.pipe(nil, "demo picnic").stderr, `no demo called "picnic"`)
	if page, err := h.Prefs.List(t.Context(), access.User("ssh:visitor"), prefs.Filter{}); err != nil || page.Total != 0 {
		t.Errorf("a visitor wrote to the host's database: %+v, %v", page, err)
	}

	must(t, visitor.client.Close())
	eventually(t, "the sandboxes to be discarded", func() bool { return h.sandboxes.Load() == 0 })
}

func TestNothingOfTheHostIsInReach(t *testing.T) {
	h := serve(t, withDemo)
	ana, folder := h.admit("ana"), t.TempDir()
	table, output := filepath.Join(folder, "flats.csv"), filepath.Join(folder, "out.md")
	must(t, os.WriteFile(table, []byte("name,rent\nHidden Mews,900\n"), 0o600))
	reaching := []string{"/options load " + table, "/export " + output, "/preferences import " + table, "/preferences export " + output}

	for _, opening := range []string{"/options add Lotus: $28", "/demo"} {
		got := h.pipe(ana, "--yes", append([]string{opening}, reaching...)...)
		lacks(t, got.stdout, "Hidden Mews")
		if count := strings.Count(got.stderr, "can't be reached from here"); count != len(reaching) {
			t.Errorf("%d of %d commands were refused:\n%s", count, len(reaching), got.stderr)
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("a file was written")
	}

	connection := h.dial(ana)
	if _, err := connection.Dial("tcp", h.address); err == nil {
		t.Error("a port was forwarded")
	}
	if _, err := connection.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was forwarded back")
	}
	session, err := connection.NewSession()
	must(t, err)
	if session.RequestSubsystem("sftp") == nil || session.Setenv("OPENAI_BASE_URL", "x") == nil {
		t.Error("a subsystem or a variable was accepted")
	}
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req"} {
		if agreed, err := session.SendRequest(request, true, nil); agreed || err != nil {
			t.Errorf("%s: %v, %v", request, agreed, err)
		}
	}
}

func TestAFaultOfTheHostStaysWithTheHost(t *testing.T) {
	for name, sandbox := range map[string]func() error{
		"an error": func() error { return errors.New("mkdir /srv/private: no space left") },
		"a panic":  func() error { panic("what someone typed") },
	} {
		t.Run(name, func(t *testing.T) {
			h := serve(t, withDemo, func(config *sshd.Config) {
				config.Sandbox = func(context.Context) (*engine.Engine, func(), error) { return nil, nil, sandbox() }
			})
			ana := h.open(client{key: h.admit("ana")})
			lacks(t, ana.send("/demo", "went wrong on the server"), "/srv", "someone typed")
			visitor := h.pipe(nil, "")
			refused(t, visitor, "try again")
			lacks(t, visitor.stderr, "/srv", "someone typed")

			ana.send("I never trade meme coins", "Active (1)")
			lacks(t, h.log.String(), "someone typed")
		})
	}
}

func TestEveryKeySharesOneCap(t *testing.T) {
	h, owner := serve(t), access.User(access.DefaultUser)
	dollars := func(amount string) billing.Dollars {
		parsed, err := billing.ParseDollars(amount)
		must(t, err)
		return parsed
	}
	spend := func(user, amount string) error {
		actor, err := h.Accounts.Sharer(t.Context(), user)
		must(t, err)
		hold, err := h.Accounts.Reserve(t.Context(), actor, billing.Estimate{Least: dollars(amount), Most: dollars(amount)}, 0)
		if err != nil {
			return err
		}
		return h.Accounts.Settle(t.Context(), hold, billing.Usage{Calls: 1, Dollars: hold.Amount})
	}
	if spend("ssh:ana", "0.01") == nil {
		t.Error("spent with no cap set")
	}
	for user, amount := range map[string]string{billing.SharedAllowance: "1", "ssh:cy": "5"} {
		_, err := h.Accounts.Allow(t.Context(), owner, user, dollars(amount))
		must(t, err)
	}
	must(t, spend("ssh:cy", "4"))
	must(t, spend("ssh:ana", "0.60"))
	if spend("ssh:bo", "0.60") == nil {
		t.Error("a second key got a cap of its own")
	}
	must(t, spend("ssh:bo", "0.40"))
}

func TestTheModelIsReachedOnlyUnderTheCap(t *testing.T) {
	model := llmtest.New(t)
	model.On(llmtest.Chat, llmtest.Say("Noted."))
	model.On("side", llmtest.Answer("{}"))
	h := serveFrom(t, storetest.With(t, engine.Config{Model: engine.ModelConfig{Config: model.Config()}}), withDemo)
	mediator, guest, _ := h.dinner("Friday dinner")
	has(t, h.pipe(nil, guest, "/side no pizza").stdout, "not pizza")
	h.pipe(mediator, "", "Who painted Guernica?")
	if asked := len(model.Requests()); asked != 0 {
		t.Fatalf("with no cap set, the model was asked %d times", asked)
	}

	limit, err := billing.ParseDollars("1")
	must(t, err)
	_, err = h.Accounts.Allow(t.Context(), access.User(access.DefaultUser), billing.SharedAllowance, limit)
	must(t, err)
	h.pipe(nil, "demo preferences")
	h.pipe(mediator, "", "Who painted Guernica?")
	h.pipe(h.admit("bo"), "", "Who wrote Emma?")
	h.pipe(nil, guest, "/side no grill")
	shared, err := h.Accounts.Statement(t.Context(), billing.RemoteUser(billing.SharedAllowance))
	must(t, err)
	all, chats, sides := len(model.Requests()), len(model.Requests(llmtest.Chat)), len(model.Requests("side"))
	if chats != 2 || sides == 0 || shared.Month.Calls != all {
		t.Errorf("of %d requests, %d were chat, %d read a side and %d were counted", all, chats, sides, shared.Month.Calls)
	}
}
