"""Hosting from home, through real routers. Each case has an internet of its own, and several run at once, since they
mostly wait. scripts/targets/test-home runs this; arguments choose the cases whose names hold them."""
import json
import os
import signal
import socket
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from network import HERE, ROOT, Home, Internet, until

PROGRAMS = Path(os.environ.get("RIPOSTE_PROGRAMS", ROOT / "build/release/bin"))
SHORT_FIGHT = ["--content", ROOT / "tests/client/qa/samples/content", "--level", "sample"]
PORT = 7460
AT_ONCE = 7
SMALL = ["--size", "240x240"]
CASES = []


def case(*protocols):
    def add(run):
        CASES.extend((" ".join([run.__name__, *arguments]), run, arguments)
                     for arguments in [[protocol] for protocol in protocols] or [[]])
    return add


def host(machine, audience="anywhere", players=2):
    """With a window, which stays when the fight ends."""
    return machine.start(PROGRAMS / "riposte", "--host", audience, "--players", players, *SHORT_FIGHT, "--autoplay",
                         *SMALL, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")


def idle_host(machine, audience="anywhere"):
    return machine.start(PROGRAMS / "riposte", "--host", audience, "--players", 4, *SHORT_FIGHT, "--headless", *SMALL)


def link_of(game):
    return game.says(r"(?m)^http://\S+\n").strip()


def guest(machine, link):
    return machine.start(PROGRAMS / "riposte", link, "--autoplay", "--headless", *SMALL)


def bot(machine, link):
    return machine.start(PROGRAMS / "riposte-bot", "join", link, "--bots", 1, "--expect", "victory")


def seated_bot(machine, link):
    joined = bot(machine, link)
    joined.says("invite: ")
    return joined


def probe(machine, address):
    asking = machine.start(PROGRAMS / "riposte-server", "probe", address)
    return json.loads(asking.out) if asking.status() == 0 else None


def await_players(neighbour, own, count):
    until(f"{count} players", lambda: (probe(neighbour, own.address) or {}).get("players") == count)


def assert_outsiders_need_the_invite(machine, link):
    address, code = urlsplit(link).netloc, urlsplit(link).path[1:]
    for scheme in "", "ws://":
        stranger = guest(machine, scheme + address)
        assert stranger.status() == 1 and "No room" in stranger.log
    assert probe(machine, address) is None
    status = json.loads(machine.run("curl", "--silent", "--fail", f"http://{address}/status.json"))
    assert not (status["name"] or status["rooms"] or status["players"]), status
    assert code not in machine.run("curl", "--silent", "--fail", f"http://{address}/")


def assert_leaves_nothing(game, home):
    assert game.stop() == 0
    assert not home.mappings() and not home.openings()


# The longest comes first.
@case("upnp", "nat-pmp")
def a_killed_hosts_mappings_lapse_while_a_living_ones_are_renewed(internet, protocol):
    home = Home(internet, protocol)
    survivor = home.machine()
    living = idle_host(survivor)
    link_of(living)
    killed = idle_host(home.machine())
    link_of(killed)
    killed.stop(signal.SIGKILL)
    assert len(home.mappings()) == 4
    time.sleep(45)  # To spare the processor, since nothing lapses sooner.
    until("the lease to lapse", lambda: home.mappings() == [(PORT, survivor.address)] * 2)
    assert_leaves_nothing(living, home)


@case("upnp")
def a_game_a_browser_and_a_housemate_win_by_one_link(internet, protocol):
    home = Home(internet, protocol)
    own, housemate = home.machine(), home.machine()
    game = host(own, players=4)
    link = link_of(game)
    assert link.startswith(f"http://{home.outer}:{PORT}/") and home.mappings() == [(PORT, own.address)] * 2
    game.says(f"A browser in your own home needs .* http://{own.address}:{PORT}/")
    elsewhere = Home(internet).machine()
    assert_outsiders_need_the_invite(elsewhere, link)
    games = [guest(elsewhere, link), guest(housemate, link)]
    await_players(housemate, own, 3)
    for each in Home(internet).machine().start("node", HERE / "browser_guest.js", link), *games:
        assert each.status() == 0 and each.out.startswith("Victory")
    assert_leaves_nothing(game, home)


@case("nat-pmp")
def where_the_router_leads_back_into_the_home_the_one_link_is_all(internet, protocol):
    home = Home(internet, protocol, forward=PORT, rewrite=True)
    game = idle_host(home.machine())
    game.says("nobody outside can without it")
    seated_bot(home.machine(), link_of(game))


@case("upnp", "nat-pmp")
def a_router_that_forwards_from_its_own_address_lets_in_no_stranger(internet, protocol):
    home, elsewhere = Home(internet, protocol, rewrite=True), Home(internet).machine()
    game = idle_host(home.machine())
    assert_outsiders_need_the_invite(elsewhere, link_of(game))
    seated_bot(elsewhere, link_of(game))
    assert_leaves_nothing(game, home)


@case("upnp", "nat-pmp")
def the_party_and_the_link_outlast_a_restart_of_the_router(internet, protocol):
    home, elsewhere = Home(internet, protocol), Home(internet).machine()
    game = host(home.machine(), players=3)
    early = seated_bot(elsewhere, link_of(game))
    home.restart_router()
    until("the mappings to return", lambda: len(home.mappings()) == 2)
    late = bot(elsewhere, link_of(game))
    assert early.status() == 0 and late.status() == 0
    assert game.out == link_of(game) + "\n"
    assert_leaves_nothing(game, home)


@case("upnp", "nat-pmp")
def a_taken_port_gives_way_to_another(internet, protocol):
    home = Home(internet, protocol)
    first, second = home.machine(), home.machine()
    link_of(idle_host(first))
    game = idle_host(second)
    port = urlsplit(link_of(game)).port
    assert home.mappings() == [(PORT, first.address)] * 2 + [(port, second.address)] * 2
    seated_bot(Home(internet).machine(), link_of(game))
    assert game.stop() == 0 and home.mappings() == [(PORT, first.address)] * 2


@case("nat-pmp")
def a_killed_host_that_starts_again_has_its_link_and_its_guest_back(internet, protocol):
    home, elsewhere = Home(internet, protocol), Home(internet).machine()
    own = home.machine()
    game = host(own, players=3)
    link = link_of(game)
    waiting = seated_bot(elsewhere, link)
    game.stop(signal.SIGKILL)
    game = host(own)
    assert link_of(game) == link
    waiting.says(r"Victories +1 of 1")
    assert_leaves_nothing(game, home)


def assert_no_link_because(cause, home):
    game = idle_host(home.machine())
    game.says(f"{cause}.* dedicated server")
    assert not game.out and not home.mappings()
    assert game.stop() == 0


@case("upnp", "nat-pmp")
def a_refusal_is_named_and_no_link_shown(internet, protocol):
    assert_no_link_because("router refused", Home(internet, protocol, refuses=True))


@case("upnp", "nat-pmp")
def a_providers_nat_is_named_and_no_link_shown(internet, protocol):
    assert_no_link_because("provider's NAT", Home(internet, protocol, providers_nat=True))


@case()
def a_silent_router_is_named_and_no_link_shown(internet):
    assert_no_link_because("No router answered", Home(internet))


@case("upnp")
def behind_a_providers_nat_ipv6_gets_through_the_firewall(internet, protocol):
    home, elsewhere = Home(internet, protocol, providers_nat=True, ipv6=True), Home(internet, ipv6=True).machine()
    own = home.machine()
    game = idle_host(own)
    assert link_of(game).startswith(f"http://[{own.address6}]:{PORT}/")
    game.says(r"only for friends with IPv6\. Others need a dedicated server")
    assert_outsiders_need_the_invite(elsewhere, link_of(game))
    seated_bot(elsewhere, link_of(game))
    assert_leaves_nothing(game, home)


@case("upnp")
def with_both_families_the_link_suits_a_guest_without_ipv6(internet, protocol):
    home = Home(internet, protocol, ipv6=True)
    own = home.machine()
    game = idle_host(own)
    seated_bot(Home(internet).machine(), link_of(game))
    until("the pinholes", lambda: home.openings() == 4)
    seated_bot(Home(internet, ipv6=True).machine(), link_of(game).replace(home.outer, f"[{own.address6}]"))
    assert_leaves_nothing(game, home)


@case("upnp")
def hosting_for_this_network_opens_nothing_and_refuses_ipv6(internet, protocol):
    home, elsewhere = Home(internet, protocol, ipv6=True, firewall=False), Home(internet, ipv6=True).machine()
    own = home.machine()
    link = link_of(idle_host(own, "nearby"))
    assert link.startswith(f"http://{own.address}:{PORT}/")
    housemate = home.machine()
    guest(housemate, own.address)
    await_players(housemate, own, 2)
    over_ipv6 = link.replace(own.address, f"[{own.address6}]")
    outsider = bot(elsewhere, over_ipv6)
    assert outsider.status() == 1 and "did not answer" in outsider.log
    page = elsewhere.start("curl", "--verbose", over_ipv6)
    assert page.status() != 0 and "Connection refused" in page.log
    assert not home.was_asked() and not home.openings()


@case()
def an_address_typed_into_an_earlier_release_still_leads_through_a_port_forwarded_by_hand(internet):
    home, elsewhere = Home(internet, forward=9000, rewrite=True), Home(internet).machine()
    own = home.machine()
    book = json.loads((ROOT / "tests/client/scenes/samples/online-2.json").read_text())
    saved = own.folder / ".local/share/riposte/online.json"
    saved.parent.mkdir(parents=True)
    saved.write_text(json.dumps({**book, "public_address": f"{home.outer}:9000"}))
    game = host(own, "nearby")
    assert link_of(game).startswith(f"http://{home.outer}:9000/")
    assert_outsiders_need_the_invite(elsewhere, link_of(game))
    assert bot(elsewhere, link_of(game)).status() == 0


def passes(name, run, arguments):
    began, internet = time.monotonic(), Internet()
    try:
        run(internet, *arguments)
        print(f"ok {time.monotonic() - began:3.0f} s  {name}\n", end="", flush=True)
        return True
    except Exception:
        said = "".join(f"--- {' '.join(each.words[3:])}\n{each.out}{each.log[-1500:]}" for each in internet.programs)
        print(f"FAILED  {name}\n{traceback.format_exc()}{said}", flush=True)
        return False
    finally:
        internet.close()


assert [name for _, name in socket.if_nameindex()] == ["lo"], "run scripts/targets/test-home"
chosen = [each for each in CASES if all(word in each[0] for word in sys.argv[1:])]
with ThreadPoolExecutor(AT_ONCE) as pool:
    sys.exit(0 if all(list(pool.map(lambda each: passes(*each), chosen))) else 1)
