package cli

import (
	"cmp"
	"context"
	"net"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	gossh "golang.org/x/crypto/ssh"

	"parley/engine"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/ui/sshd"
)

// sshService is `parley serve --ssh`.
type sshService struct {
	app *app
	// details holds the flags that mean nothing without --ssh.
	details                *pflag.FlagSet
	address, publicAddress string
	keysFile, hostKeyFile  string
	cap                    string
	demo                   bool
	limits                 sshd.Limits
}

func (s *sshService) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.address, "ssh", "", "serve the app at `ADDR`")
	flags := pflag.NewFlagSet("ssh", pflag.ContinueOnError)
	flags.BoolVar(&s.demo, "demo", false, "show any SSH visitor the demo, in a database that is thrown away")
	flags.StringVar(&s.keysFile, "authorized-keys", "", "admit the public keys in this `FILE` (default authorized_keys in the config folder)")
	flags.StringVar(&s.hostKeyFile, "host-key", "", "the `FILE` of the SSH host key, made if missing (default beside the database)")
	flags.StringVar(&s.publicAddress, "ssh-public", "", "the `HOST[:PORT]` at which others reach the app, for invitations")
	flags.StringVar(&s.cap, "ssh-cap", "0", "the `USD` that all SSH users together may spend on your model in a month")
	flags.IntVar(&s.limits.Connections, "ssh-connections", sshd.DefaultConnections, "hold at most `N` SSH connections")
	flags.IntVar(&s.limits.PerAddress, "ssh-per-address", sshd.DefaultPerAddress, "hold at most `N` SSH connections from one address")
	flags.DurationVar(&s.limits.Idle, "ssh-idle", sshd.DefaultIdle, "close an SSH session after this `TIME` without input")
	cmd.Flags().AddFlagSet(flags)
	s.details = flags
}

func (s *sshService) open(ctx context.Context, started *engine.Engine) (func(context.Context) error, error) {
	if s.address == "" {
		return nil, s.strayFlag()
	}
	config, err := s.config(started)
	if err != nil {
		return nil, err
	}
	shared, err := billing.ParseDollars(s.cap)
	if err != nil {
		return nil, fault.At(err, "--ssh-cap")
	}
	listener, err := listen("ssh", s.address)
	if err != nil {
		return nil, err
	}
	if err := s.share(ctx, started.Accounts, shared); err != nil {
		_ = listener.Close() // nothing has been accepted
		return nil, err
	}
	config.PublicAddress = s.reachedAt(listener.Addr().(*net.TCPAddr))
	s.app.log.Info("serving the app over SSH", "address", listener.Addr().String(),
		"host_key", gossh.FingerprintSHA256(config.HostKey.PublicKey()), "demo", s.demo, "monthly_cap", shared.Words(),
		"connect", "ssh ssh://"+config.PublicAddress)
	if config.Keys.Count() == 0 && !s.demo {
		s.app.log.Warn("only guests with a code can get in; add a public key to the file, or serve with --demo", "file", s.keysFile)
	}
	return func(ctx context.Context) error { return sshd.Serve(ctx, listener, config) }, nil
}

func (s *sshService) strayFlag() (err error) {
	s.details.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = fault.Invalidf("--%s is about the app over SSH; add --ssh ADDR", flag.Name)
		}
	})
	return err
}

func (s *sshService) config(started *engine.Engine) (sshd.Config, error) {
	config := sshd.Config{Engine: started, Sandbox: s.app.sandbox, Demo: s.demo, Limits: s.limits, Log: s.app.log}
	// The public address goes into a line that others paste into a shell.
	hostAndPort := regexp.MustCompile(`^(\w[\w.-]*(:\d{1,5})?|\[[[:xdigit:]:]+\]:\d{1,5})$`)
	settings, err := s.app.config()
	switch {
	case err != nil:
		return config, err
	case s.limits.Connections <= 0 || s.limits.PerAddress <= 0 || s.limits.Idle <= 0:
		return config, fault.Invalidf("--ssh-connections, --ssh-per-address and --ssh-idle must each be above 0")
	case s.publicAddress != "" && !hostAndPort.MatchString(s.publicAddress):
		return config, fault.Invalidf("--ssh-public takes a host, with a port unless that is 22, such as parley.example.com:2222")
	}
	// The default file may come later; one that was named and is not there is a slip.
	if _, err := os.Stat(s.keysFile); err != nil && s.keysFile != "" {
		return config, fault.Invalidf("--authorized-keys can't be read: %w", err)
	}
	s.keysFile = cmp.Or(s.keysFile, filepath.Join(settings.Folder, "authorized_keys"))
	config.Keys = sshd.NewAuthorizedKeys(s.keysFile, s.app.log)
	config.HostKey, err = sshd.HostKey(cmp.Or(s.hostKeyFile, filepath.Join(filepath.Dir(settings.DB), "ssh_host_ed25519_key")))
	return config, err
}

// share sets the shared allowance at each start, so that a cap from an earlier run does not outlive its flag.
func (s *sshService) share(ctx context.Context, accounts *billing.Accounts, limit billing.Dollars) error {
	before, err := accounts.Statement(ctx, billing.RemoteUser(billing.SharedAllowance))
	if err == nil && !before.Cap.Equal(limit.Decimal) {
		_, err = accounts.Allow(ctx, s.app.actor(), billing.SharedAllowance, limit)
	}
	return err
}

// reachedAt is the address for invitations. For a listener on every interface, the machine's name is the best guess.
func (s *sshService) reachedAt(bound *net.TCPAddr) string {
	host, port, _ := net.SplitHostPort(bound.String())
	if name, err := os.Hostname(); err == nil && bound.IP.IsUnspecified() {
		host = name
	}
	return cmp.Or(s.publicAddress, net.JoinHostPort(host, port))
}
