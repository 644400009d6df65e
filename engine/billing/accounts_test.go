package billing_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/store/storetest"
)

var host = access.User("ana")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func usd(amount string) billing.Dollars { return must(billing.ParseDollars(amount)) }

func exactly(amount string) billing.Estimate {
	return billing.Estimate{Least: usd(amount), Most: usd(amount)}
}

func newKey(t *testing.T, f *storetest.Fixture, limit string) (access.Actor, string) {
	t.Helper()
	account, key, err := f.Accounts.CreateKey(t.Context(), host, "agent", usd(limit))
	if err != nil {
		t.Fatal(err)
	}
	return account.Actor(), key
}

func spend(ctx context.Context, accounts *billing.Accounts, actor access.Actor, amount string) error {
	hold, err := accounts.Reserve(ctx, actor, exactly(amount), time.Minute)
	if err != nil {
		return err
	}
	return accounts.Settle(ctx, hold, billing.Usage{Calls: 1, Dollars: usd(amount)})
}

func wantKind(t *testing.T, err error, kind fault.Kind) {
	t.Helper()
	if fault.KindOf(err) != kind {
		t.Errorf("got %v (%s), want %q", err, fault.KindOf(err), kind)
	}
}

func TestAKeyIsKeptOnlyAsAHashUntilItIsRevoked(t *testing.T) {
	f, ctx := storetest.New(t), t.Context()
	want, key := newKey(t, f, "1")
	f.Restart(t)
	if got := must(f.Accounts.Authenticate(ctx, key)); got != want || got.UserID != "ana" || !got.Remote || !strings.HasPrefix(key, "psk_") {
		t.Errorf("%s acts as %+v", key, got)
	}
	if strings.Contains(string(must(os.ReadFile(f.Path))), key[4:]) {
		t.Error("the key is in the database")
	}
	_, _, err := f.Accounts.CreateKey(ctx, host, "agent", usd("1"))
	wantKind(t, err, fault.Conflict)

	must(f.Accounts.Revoke(ctx, host, key))
	_, missing := f.Accounts.Authenticate(ctx, "")
	_, revoked := f.Accounts.Authenticate(ctx, key)
	if wantKind(t, errors.Join(missing, revoked), fault.Unauthenticated); revoked == nil || missing.Error() == revoked.Error() {
		t.Errorf("a missing key gives %v, and a revoked one %v", missing, revoked)
	}
	wantKind(t, f.Accounts.Check(ctx, want), fault.OverCap)
	wantKind(t, spend(ctx, f.Accounts, want, "0.01"), fault.OverCap)
	newKey(t, f, "1")
}

func TestACapEndsWithTheMonthOrWhenRaised(t *testing.T) {
	f, ctx := storetest.New(t), t.Context()
	actor, _ := newKey(t, f, "0.3")
	for _, amount := range []string{"0.1", "0.2"} {
		wantKind(t, errors.Join(f.Accounts.Check(ctx, actor), spend(ctx, f.Accounts, actor, amount)), "")
	}
	wantKind(t, f.Accounts.Check(ctx, actor), fault.OverCap)
	must(f.Accounts.SetCap(ctx, host, "agent", usd("0.4")))
	wantKind(t, spend(ctx, f.Accounts, actor, "0.1"), "")
	wantKind(t, f.Accounts.Check(ctx, actor), fault.OverCap)
	f.World.Advance(31 * 24 * time.Hour)
	wantKind(t, f.Accounts.Check(ctx, actor), "")
}

func TestACapHoldsAcrossConnections(t *testing.T) {
	f := storetest.New(t)
	actor, _ := newKey(t, f, "1")
	var callers sync.WaitGroup
	for range 4 {
		accounts := billing.NewAccounts(storetest.Open(t, f.Path, f.Env).Stores().Accounts, f.Env)
		for range 6 {
			callers.Go(func() {
				if err := spend(t.Context(), accounts, actor, "0.15"); err != nil {
					wantKind(t, err, fault.OverCap)
				}
			})
		}
	}
	callers.Wait()
	if spent := must(f.Accounts.Statement(t.Context(), actor)).Month; spent.Dollars.String() != "0.9" {
		t.Errorf("spent %+v of $1", spent)
	}
}

func TestAHoldThatIsNeverSettledLapses(t *testing.T) {
	f := storetest.New(t)
	actor, _ := newKey(t, f, "1")
	hold := must(f.Accounts.Reserve(t.Context(), actor, billing.Estimate{Least: usd("0.1"), Most: usd("5")}, time.Minute))
	if hold.Amount.String() != "1" {
		t.Errorf("%s was held of $1", hold.Amount)
	}
	f.Restart(t)
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := spend(brief, f.Accounts, actor, "0.5"); err == nil {
		t.Error("money that was held was spent")
	}
	f.World.Advance(2 * time.Minute)
	wantKind(t, spend(t.Context(), f.Accounts, actor, "0.5"), "")
}

func TestARemoteUserSpendsOnlyAnAllowance(t *testing.T) {
	f, ctx := storetest.New(t), t.Context()
	bo := billing.RemoteUser("bo")
	for _, actor := range []access.Actor{bo, {UserID: "bo", Remote: true}} {
		wantKind(t, f.Accounts.Check(ctx, actor), "")
		wantKind(t, spend(ctx, f.Accounts, actor, "0"), fault.OverCap)
	}
	_, err := f.Accounts.Allow(ctx, bo, "bo", usd("5"))
	wantKind(t, err, fault.Forbidden)
	must(f.Accounts.Allow(ctx, host, "bo", usd("0.5")))
	before := must(f.Accounts.Withheld(ctx, bo, usd("0.01")))
	wantKind(t, spend(ctx, f.Accounts, bo, "0.495"), "")
	if after := must(f.Accounts.Withheld(ctx, bo, usd("0.01"))); before || !after {
		t.Errorf("the model was withheld before spending: %v, and after: %v", before, after)
	}
}

func TestTheHostIsCountedByUserAndNeverCapped(t *testing.T) {
	f, ctx := storetest.New(t), t.Context()
	wantKind(t, errors.Join(spend(ctx, f.Accounts, host, "900"), spend(ctx, f.Accounts, access.User("bo"), "1")), "")
	if spent := must(f.Accounts.Statement(ctx, host)); spent.Capped() || spent.Month.Dollars.Words() != "$900.00" {
		t.Errorf("got %+v", spent)
	}
}

func TestDollarsAreReadAndWritten(t *testing.T) {
	for typed, want := range map[string]string{"5": "$5.00", "$0.5": "$0.50", "0.0013": "$0.0013", "0.00000001": "$0.0001"} {
		if got := usd(typed).Words(); got != want {
			t.Errorf("%q gave %s", typed, got)
		}
	}
	for _, typed := range []string{"", "-1", "five", "1,5", "1e999999999", "2000000"} {
		_, err := billing.ParseDollars(typed)
		wantKind(t, err, fault.Invalid)
	}
}
