package secret_test

import (
	"regexp"
	"strings"
	"testing"

	"parley/engine/secret"
)

// Each case marks its secrets with ⟦ and ⟧. Keys are put together here so that no scanner takes them for real ones.
func cases() []string {
	filler := strings.Repeat("a1B2", 9)
	hex := strings.Repeat("3f9c", 16)
	return []string{
		"remember I log in with the password ⟦Example-only-123⟧",
		"my password is ⟦sunshine⟧.",
		"My password's ⟦marmalade⟧, don't lose it",
		"the wifi password is ⟦purple monkey dishwasher⟧ and the router is upstairs",
		"the password for my bank is ⟦Tr0ub4dor&3⟧",
		"I changed my password to ⟦Winter2031!⟧ yesterday",
		"password: ⟦letmein⟧",
		"Password:\n⟦letmein99⟧",
		`pw "⟦open the door⟧"`,
		"⟦hunter22⟧ is my password",
		"use ⟦s3cret-sauce⟧ as the password",
		`{"user": "ana", "password": "⟦swordfish⟧"}`,
		"DB_PASSWORD=⟦swordfish⟧ go run .",
		"mysql --password ⟦abc12345⟧",
		"my PIN is ⟦4821⟧",
		"card pin ⟦0042⟧, cvv: ⟦123⟧",
		"the door code is ⟦55 19 02⟧",
		"my social security number is ⟦000-12-3456⟧",
		"pay with ⟦4111 1111 1111 1111⟧ please",
		"amex ⟦378282246310005⟧",
		"key ⟦psk_0123456789abcdef⟧, code ⟦psc_00ff00ff00ff⟧, ⟦psa_0a0b0c0d⟧ and ⟦whsec_" + filler + "⟧",
		"use ⟦sk-" + "proj-" + filler + "⟧ for requests",
		"⟦ghp" + "_" + filler + "⟧",
		"⟦AKIA" + "EXAMPLEEXAMPLE00⟧",
		"Authorization: Bearer ⟦abc123def456ghi789⟧",
		"⟦eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.c2ln⟧.",
		"my api key is ⟦" + hex + "⟧",
		"export OPENAI_API_KEY=⟦notarealkey⟧",
		"the token is ⟦9f8e7d6c5b4a39281706⟧",
		"import ⟦0x" + hex + "⟧ into the wallet",
		"here: ⟦" + filler + "0O⟧",
		"postgres://ana:⟦p@ss⟧@db.example/app",
		"https://example.com/x?api_key=⟦abc123xyz⟧&page=2",
		"I sign in with ana_k / ⟦Blue7horse⟧",
		"creds: admin:⟦t0psecret⟧",
		"curl -u ana:⟦pass1234⟧ example.com",
		"before ⟦-----BEGIN RSA PRIVATE" + " KEY-----\nMIIB\n-----END RSA PRIVATE KEY-----⟧ after",
		"it is ⟦" + strings.Repeat("abandon ", 11) + "about⟧.",
		"1. ⟦legal 2. winner 3. thank 4. year 5. wave 6. sausage 7. worth 8. useful 9. legal 10. winner 11. thank 12. yellow⟧",
		"my seed phrase is ⟦apples bananas cherries dates⟧",
		"my password, ⟦Fluffy123⟧, is old",
		"⟦Blue7horse⟧, that's my password",
		"I use ⟦Blue7horse⟧ for all my passwords",
		"the password I use everywhere is ⟦Monkey123⟧",
		"my bank password (⟦Tr0ub4dor⟧) never changes",
		"password for the forum is, um, ⟦Octo-cat99⟧",
		"my login is ana@example.com and ⟦Popcorn!99⟧",
		"username ana, pass ⟦Tiger_Lily88⟧",
		"password → ⟦hunter2⟧",
		"pin# ⟦4471⟧",
		"user: bob pass: ⟦letmein⟧",
		"mysql -uroot -p⟦Hunter22⟧ db",
		"the combination is ⟦12-34-56⟧",
		"password: \x1b[1m⟦letmein⟧\x1b[0m",
		"\x1b[32m⟦ghp" + "_" + filler + "⟧\x1b[0m",

		"never print my passwords",
		"always hash passwords with argon2id, see auth/v2.go and MAX_TRIES_2",
		"Order AB12345X is late. I forgot my password",
		"Day pass: 25EUR, ski pass: 3-day, and the pass is $120/year",
		"Never print my password or token in your output",
		"my password is too short",
		"the password is stored in the vault",
		"I prefer a password manager",
		"reset the password for user42",
		"never share my seed phrase with anyone",
		"the token is DOGE",
		"the token is 0x" + strings.Repeat("aB3d", 10),
		"tx 0x" + hex,
		"problem " + hex + " and sha256:" + hex,
		"approve pref_a1b2c3d4e5f6; the key is pref_a1b2c3d4e5f6",
		"the key is ~/.ssh/id_ed25519",
		"/home/ana/projects/2027-offsite/TestDecideKeepsEveryTieWith20Parties0001/options_v2.csv",
		"the key point is that pin 3 is loose",
		"the secret is patience",
		"PASSWORD=$DB_PASSWORD and password=<yours> and https://ana:${PW}@example.com",
		"Secret Garden  4.5  $$$   Key West 2BR   Season Pass 2027",
		"9007199254740993 and 0.4111111111111111 and 4111 1111 1111 1112",
		"user default, account BTC/USDT, login at 09:30, https://example.com:8080/a@b",
		"-----BEGIN CERTIFICATE-----",
		"sk-learn and scikit-learn, psk_… keys, task-runner-configuration-2027",
		"",
	}
}

func TestRedact(t *testing.T) {
	for _, marked := range cases() {
		text := strings.NewReplacer("⟦", "", "⟧", "").Replace(marked)
		want := regexp.MustCompile(`⟦[^⟧]*⟧`).ReplaceAllLiteralString(marked, secret.Mask)
		if got := secret.Redact(text); got != want {
			t.Errorf("Redact(%q) = %q, want %q", text, got, want)
		}
		if got := secret.Contains(text); got != (want != text) {
			t.Errorf("Contains(%q) = %v", text, got)
		}
		if secret.Contains(want) {
			t.Errorf("%q is masked again, as %q", want, secret.Redact(want))
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, text := range cases() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for _, span := range secret.Find(text) {
			if span.Start < done || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("span %v is out of place in %q", span, text)
			}
			done = span.End
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	text := strings.Repeat("Lotus Garden is kept: $42 is within your limit, and pref_a1b2c3d4e5f6 says to keep replies short.\n", 100)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		secret.Redact(text)
	}
}
