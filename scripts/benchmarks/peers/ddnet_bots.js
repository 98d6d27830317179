// ddnet_bots.js ROOMS PLAYERS SECONDS: one DDNet server for each room, busy bots in each, one JSON line of costs.
// DDNET_SERVER and DDNET_MAP name the program and its map.
'use strict';
const { spawn } = require('child_process');
const { once } = require('events');
const { setTimeout: sleep } = require('timers/promises');
const dgram = require('dgram'), fs = require('fs'), os = require('os'), path = require('path');
const { Client } = require('teeworlds');
const huffman = new (require('teeworlds/lib/huffman').Huffman)();

const [ROOMS, PLAYERS, SECONDS] = process.argv.slice(2).map(Number);
const HOST = '127.0.0.1', TICK_MS = 20, WARM_UP_MS = 3000;
const CHARACTER = 9, PLAYER_INFO = 10, WANT_GUN = 2, CONTROL = 0x10, COMPRESSED = 0x80;
// Length in integers of each fixed-size snapshot item type. Other types carry their length.
const ITEM_LENGTH = [0, 10, 6, 5, 4, 3, 8, 4, 15, 22, 5, 17, 3, 2, 2, 2, 2, 3, 3, 3, 3];

/** @typedef {{child: import('child_process').ChildProcess, port: number, log: string}} Server */
/** @type {Server[]} */
const servers = [];
/** @type {Bot[]} */
const bots = [];
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'peer-bench-'));
/** @type {<T>(list: T[], value: (item: T) => number) => number} */
const sum = (list, value) => list.reduce((total, item) => total + value(item), 0);
/** @type {(message: string) => never} */
const fail = message => { console.error(`ddnet_bots: ${message}`); process.exit(1); };
process.on('exit', () => {
  for (const server of servers) server.child.kill('SIGKILL');
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail(`stopped by ${signal}`));

// The bot library would bind every interface; keep all sockets on loopback.
const bind = dgram.Socket.prototype.bind;
dgram.Socket.prototype.bind = function () { return bind.call(this, 0, HOST); };

/** @returns {Promise<void>} */
async function startServer() {
  const probe = dgram.createSocket('udp4').bind();
  await once(probe, 'listening');
  const { port } = probe.address(), cwd = fs.mkdtempSync(path.join(scratch, 'room-'));
  await once(probe.close(), 'close');
  fs.mkdirSync(path.join(cwd, 'maps'));
  fs.copyFileSync(process.env.DDNET_MAP, path.join(cwd, 'maps', 'dm1.map'));
  fs.writeFileSync(path.join(cwd, 'storage.cfg'), 'add_path $CURRENTDIR\n'); // no user or system settings
  const settings = ['sv_register 0', `bindaddr ${HOST}`, 'sv_ipv4only 1', `sv_port ${port}`, 'sv_dnsbl 0',
    'ec_port 0', 'sv_use_sql 0', 'sv_sixup 0', 'sv_map dm1', `sv_max_clients ${PLAYERS}`,
    'sv_max_clients_per_ip 64', 'sv_connlimit 100', 'sv_kill_delay 0', 'sv_high_bandwidth 0'];
  // Before it reads any setting the server looks up "localhost", which can turn into a DNS query. Allow none.
  const env = { ...process.env, RES_OPTIONS: 'attempts:0' };
  const child = spawn('setpriv', ['--pdeathsig', 'KILL', process.env.DDNET_SERVER, ...settings],
    { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const server = { child, port, log: '' };
  servers.push(server);
  child.on('exit', () => fail(`a server stopped early:\n${server.log}`));
  await new Promise(ready => child.stdout.on('data', text => {
    server.log = (server.log + text).slice(-8000);
    if (/server\]?: version /.test(server.log)) ready(); // logged once the port is open and the map loaded
  }));
}

/** @type {() => number} */
const cpuUs = () => sum(servers, ({ child: { pid } }) => sum(fs.readdirSync(`/proc/${pid}/task`),
  thread => parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')) / 1000));
/** @type {(field: string) => number} */
const kbPerRoom = field => sum(servers, ({ child: { pid } }) => Number(
  fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').match(`\n${field}: +(\\d+)`)[1])) / ROOMS;

class Bot {
  /** @param {number} port @param {number} index */
  constructor(port, index) {
    this.seed = index * 7919 + 1;
    this.history = new Map(); // tick -> Map(item key -> integers)
    this.lastSent = this.respawnedAt = 0;
    this.resetCounts();
    const client = this.client = new Client(HOST, port, `bot${index}`, { lightweight: true });
    const send = client.socket.send.bind(client.socket);
    client.socket.send = (packet, offset, length, ...destination) => {
      if (!(packet[0] & CONTROL)) { // the real client compresses whenever that is shorter; the library never does
        const body = Buffer.from(huffman.compress(packet.subarray(3)));
        if (body.length < length - 3) packet = Buffer.from([packet[0] | COMPRESSED, packet[1], packet[2], ...body]);
      }
      this.count.upPackets++;
      this.count.upBytes += packet.length;
      send(packet, 0, packet.length, ...destination);
    };
    client.on('disconnect', reason => fail(`bot ${index} was disconnected: ${reason}`));
    this.joined = once(client, 'connected').then(() => {
      client.SnapUnpacker.unpackSnapshot = this.readSnapshot.bind(this);
      client.AckGameTick = -1;
      setTimeout(() => setInterval(() => this.play(), TICK_MS), this.random() * TICK_MS);
    });
    client.socket.once('listening', () => {
      client.connect();
      client.socket.on('message', packet => { this.count.downPackets++; this.count.downBytes += packet.length; });
    });
  }

  resetCounts() {
    this.count = { upPackets: 0, upBytes: 0, downPackets: 0, downBytes: 0, deltas: 0, moves: 0, shots: 0 };
  }

  /** @returns {number} */
  random() { return (this.seed = this.seed * 48271 % 2147483647) / 2147483647; }

  // One client tick. Like the real client: send when a button changed, or after 40 ms of silence.
  play() {
    const { client } = this, { input } = client, now = performance.now();
    const buttons = () => [input.m_Direction, input.m_Jump, input.m_Fire].join(), before = buttons();
    if (!input.m_Direction || this.random() < 0.03) input.m_Direction = this.random() < 0.5 ? -1 : 1;
    if (this.random() < 0.07) input.m_Jump ^= 1;
    if (this.random() < 0.25) input.m_Fire = (input.m_Fire + 1) & 63; // odd = held
    this.aim = (this.aim ?? this.random() * 6) + (this.random() - 0.4) * 0.2;
    client.movement.SetAim(Math.round(200 * Math.cos(this.aim)), Math.round(200 * Math.sin(this.aim)));
    input.m_WantedWeapon = WANT_GUN;
    if (buttons() === before && now - this.lastSent <= 40) return;
    this.lastSent = now;
    client.time = Date.now(); // holds back the library's own keep-alives
    if (this.tick) client.PredGameTick = this.tick + 2 + Math.floor((now - this.tickSeen) / TICK_MS);
    client.sendInput();
  }

  // Stands in for the library's decoder, which takes quadratic time. recvTick is the tick to acknowledge.
  /** @type {(bytes: Buffer, baseTick: number, tick: number, checksum: number) => {recvTick: number}} */
  readSnapshot(bytes, baseTick, tick, checksum) {
    if (baseTick >= 0 && !this.history.has(baseTick)) return { recvTick: -1 };
    let at = 0;
    const int = () => {
      let byte = bytes[at++], value = byte & 63;
      const negative = byte & 64;
      for (let shift = 6; byte & 128; shift += 7) value |= ((byte = bytes[at++]) & 127) << shift;
      return negative ? ~value : value;
    };
    const base = this.history.get(baseTick), items = new Map(base);
    if (bytes.length) {
      const removed = int(), changed = int();
      int();
      for (let i = 0; i < removed; i++) items.delete(int());
      for (let i = 0; i < changed; i++) {
        const type = int(), key = type << 16 | int(), old = base?.get(key), item = [];
        for (let n = ITEM_LENGTH[type] || int(), j = 0; j < n; j++) item.push(int() + (old ? old[j] : 0) | 0);
        items.set(key, item);
      }
      let total = 0;
      for (const item of items.values()) for (const value of item) total = total + value | 0;
      if (total !== checksum) fail('a snapshot failed its checksum');
    }
    for (const old of this.history.keys()) if (old < baseTick) this.history.delete(old);
    this.history.set(tick, items);
    this.observe(items, tick, baseTick >= 0);
    return { recvTick: tick };
  }

  // Counts what the server says this bot did, as opposed to what the bot asked for.
  /** @type {(items: Map<number, number[]>, tick: number, isDelta: boolean) => void} */
  observe(items, tick, isDelta) {
    const { count, character: was } = this;
    for (const [key, item] of items) {
      if (key >> 16 === PLAYER_INFO && item[0]) this.id = item[1];
    }
    const is = this.character = items.get(CHARACTER << 16 | this.id);
    if (is && was) {
      count.moves += is[1] !== was[1] || is[2] !== was[2]; // x, y
      count.shots += is[21] !== was[21]; // tick of the last attack
    }
    if (is && is[17] < 10 && tick > this.respawnedAt + 10) { // DDNet's hearts freeze you, shown as lost armour
      this.respawnedAt = tick;
      this.client.game.Kill();
    }
    count.deltas += isDelta;
    this.tick = tick;
    this.tickSeen = performance.now();
  }
}

/** @type {(milliseconds: number) => Promise<{cpu: number, seconds: number}>} */
async function measure(milliseconds) {
  const cpu = cpuUs(), start = performance.now();
  await sleep(milliseconds);
  return { cpu: cpuUs() - cpu, seconds: (performance.now() - start) / 1000 };
}

/** @returns {Promise<void>} */
async function main() {
  for (let room = 0; room < ROOMS; room++) await startServer();
  for (const { port } of servers) {
    for (let player = 0; player < PLAYERS; player++) {
      bots.push(new Bot(port, bots.length));
      await sleep(10);
    }
  }
  await Promise.all(bots.map(bot => bot.joined));
  await sleep(WARM_UP_MS);
  for (const bot of bots) bot.resetCounts();
  const { cpu, seconds } = await measure(SECONDS * 1000);

  const rate = name => sum(bots, bot => bot.count[name]) / bots.length / seconds;
  const wanted = 25 * seconds;
  for (const { count } of bots) {
    if (count.deltas < 0.9 * wanted || !count.moves || !count.shots) {
      fail(`a bot was idle or short of delta snapshots, so the run is void: ${JSON.stringify(count)}`);
    }
  }
  const result = {
    cpu_us_per_player_s: cpu / bots.length / seconds, pss_kb_per_room: kbPerRoom('Pss'),
    down_bytes_per_player_s: rate('downBytes'), up_bytes_per_player_s: rate('upBytes'),
    down_packets_per_player_s: rate('downPackets'), up_packets_per_player_s: rate('upPackets'),
  };
  const line = JSON.stringify(result, (_, value) => typeof value === 'number' ? +value.toFixed(1) : value);
  process.stdout.write(`${line}\n`, () => process.exit(0));
}

main().catch(error => fail(error.stack));
