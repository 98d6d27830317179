"""A small internet of network namespaces: homes behind nftables routers, with real miniupnpd in each that wants it.

It has no way out, and uses only addresses that are set aside for examples."""
import itertools
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PATIENCE = 120
STUN_SERVER = "198.51.100.1"

# As homes' routers have them. miniupnpd forwards only what comes from outside, so a home cannot reach its own link.
RULES = """
flush ruleset
table inet filter {{
    counter asked {{}}
    chain miniupnpd {{}}
    chain prerouting_miniupnpd {{}}
    chain postrouting_miniupnpd {{}}
    chain prerouting {{ type nat hook prerouting priority dstnat; {forward}
        jump prerouting_miniupnpd; }}
    chain postrouting {{ type nat hook postrouting priority srcnat; jump postrouting_miniupnpd
        meta nfproto ipv4 oifname wan masquerade; {rewrite} }}
    chain forward {{ type filter hook forward priority filter; jump miniupnpd
        ct status dnat accept; {firewall} }}
    chain input {{ type filter hook input priority filter
        iifname lan udp dport {{ 1900, 5351 }} counter name asked; iifname wan ct state new meta l4proto {{ udp, tcp }} drop; }}
}}
"""

numbers = itertools.count()


def until(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return value


class Program:
    def __init__(self, words, environment):
        self.words = words
        self.files = [tempfile.NamedTemporaryFile("a") for _ in range(2)]
        self.process = subprocess.Popen(words, env=environment, stdin=subprocess.DEVNULL, stdout=self.files[0],
                                        stderr=self.files[1])

    out = property(lambda self: Path(self.files[0].name).read_text())
    log = property(lambda self: Path(self.files[1].name).read_text())

    def says(self, pattern):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.out + self.log)
            assert match or not has_ended, f"{self.words[4]} ended without saying {pattern}"
            return match
        return until(pattern, found).group(0)

    def status(self):
        return self.process.wait(PATIENCE)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.status()


class Machine:
    def __init__(self, internet):
        self.internet = internet
        self.name = f"machine{next(numbers)}"
        self.folder = Path(tempfile.mkdtemp())
        subprocess.run(["ip", "netns", "add", self.name], check=True)
        self.ip("link set lo up")

    def ip(self, *commands):
        subprocess.run(["ip", "-netns", self.name, "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def run(self, *words, text=None):
        return subprocess.run(["ip", "netns", "exec", self.name, *words], input=text, text=True, check=True,
                              stdout=subprocess.PIPE).stdout

    def start(self, *words, **environment):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), **environment}
        program = Program(["ip", "netns", "exec", self.name, *map(str, words)], environment)
        self.internet.programs.append(program)
        return program

    def plug(self, interface, into, bridge):
        self.ip(f"link add {interface} type veth peer name {self.name} netns {into.name}",
                f"link set {interface} addrgenmode none", f"link set {interface} up",
                f"address add fe80::{self.name[7:]}:1/64 dev {interface} nodad")
        into.ip(f"link set {self.name} master {bridge} up")


class Internet:
    def __init__(self):
        self.programs = []
        self.homes = itertools.count(2)
        self.core = Machine(self)
        self.core.ip("link add net up type bridge", f"address add {STUN_SERVER}/24 dev net")
        self.core.start(sys.executable, HERE / "stun_server.py", STUN_SERVER).says("listening")

    def close(self):
        for program in self.programs:
            program.process.kill()
            program.process.wait()


class Home:
    """`speaks` is "upnp", "nat-pmp" or None. With `rewrite` the router forwards callers from its own address.
    `forward` is an outer port that was forwarded to the first machine by hand."""

    def __init__(self, internet, speaks=None, refuses=False, providers_nat=False, ipv6=False, firewall=True,
                 rewrite=False, forward=None):
        self.number = next(internet.homes)
        self.outer = f"100.64.0.{self.number}" if providers_nat else f"198.51.100.{self.number}"
        self.prefix = f"2001:db8:{self.number}::" if ipv6 else None
        self.machines = itertools.count(2)
        self.router = router = Machine(internet)
        router.plug("wan", internet.core, "net")
        router.run("sh", "-c", "cd /proc/sys/net; echo 1 | tee ipv4/ip_forward ipv6/conf/all/forwarding; "
                               "for off in ipv6/conf/default/accept_dad bridge/bridge-nf-call-*; do "
                               "[ ! -e $off ] || echo 0 >$off; done")
        router.ip(f"address add {self.outer}/24 dev wan", "link add lan up type bridge mcast_snooping 0",
                  "address add 192.168.1.1/24 dev lan")
        if ipv6:
            router.ip(f"address add 2001:db8::{self.number}/64 dev wan nodad", f"address add {self.prefix}1/64 dev lan",
                      *(f"route add 2001:db8:{other}::/64 via 2001:db8::{other}" for other in range(2, 6)
                        if other != self.number))
        self.rules = RULES.format(
            forward=f"ip daddr {self.outer} meta l4proto {{ udp, tcp }} th dport {forward} dnat ip to 192.168.1.2:7460"
            if forward else "",
            rewrite="meta nfproto ipv4 oifname lan ct status dnat masquerade;" if rewrite else "",
            firewall="iifname wan ct state new drop;" if firewall else "")
        # miniupnpd will not take an example's address from its interface, but does from a STUN server.
        self.settings = speaks and f"""
            ext_ifname=wan
            listening_ip=lan
            ipv6_disable={"no" if ipv6 else "yes"}
            ext_perform_stun={"no" if providers_nat else "yes"}
            ext_stun_host={STUN_SERVER}
            enable_upnp={"yes" if speaks == "upnp" else "no"}
            enable_natpmp={"yes" if speaks == "nat-pmp" else "no"}
            secure_mode=yes
            uuid=00000000-0000-4000-8000-000000000001
            {"deny" if refuses else "allow"} 0-65535 0.0.0.0/0 0-65535
        """
        self.pid_file = router.folder / "pid"
        self.switch_on()

    def switch_on(self):
        self.router.run("nft", "--file", "-", text=self.rules)
        if not self.settings:
            return
        settings = self.router.folder / "miniupnpd.conf"
        settings.write_text(re.sub(r"(?m)^ +", "", self.settings))
        # In the foreground it would log 65,535 lines for each refusal.
        self.router.run(ROOT / "build/miniupnpd/usr/sbin/miniupnpd", "-f", settings, "-P", self.pid_file)
        until("miniupnpd", self.daemon_listens)

    def daemon_listens(self):
        return re.search(r":(1900|5351)\b", self.router.run("ss", "--udp", "--listening", "--numeric"))

    def restart_router(self):
        """It forgets its mappings and its connections."""
        os.kill(int(self.pid_file.read_text()), signal.SIGKILL)
        self.pid_file.unlink()
        until("miniupnpd to end", lambda: not self.daemon_listens())
        self.router.run("nft", "--file", "-", text=self.rules)
        self.router.run("sh", "-c", "conntrack --flush 2>/dev/null")
        assert not self.mappings()
        self.switch_on()

    def machine(self):
        machine, number = Machine(self.router.internet), next(self.machines)
        machine.address = f"192.168.1.{number}"
        machine.plug("test-lan", self.router, "lan")
        machine.ip(f"address add {machine.address}/24 dev test-lan", "route add default via 192.168.1.1")
        if self.prefix:
            machine.address6 = f"{self.prefix}{number}"
            machine.ip(f"address add {machine.address6}/64 dev test-lan nodad", f"route add default via {self.prefix}1")
        return machine

    def chain(self, name):
        return self.router.run("nft", "--numeric", "list", "chain", "inet", "filter", name)

    def mappings(self):
        """Each one's outer port and machine, once for UDP and once for TCP."""
        found = re.findall(r"dport (\d+) dnat ip to ([\d.]+)", self.chain("prerouting_miniupnpd"))
        return sorted((int(port), address) for port, address in found)

    def openings(self):
        """How many rules let callers through the firewall, over either family."""
        return self.chain("miniupnpd").count("accept")

    def was_asked(self):
        return "packets 0 " not in self.router.run("nft", "list", "counter", "inet", "filter", "asked")
