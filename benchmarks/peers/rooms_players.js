// The players of benchmarks/rooms.py, for either server. Each line of input is one order, and is answered by a line.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [kind, url] = process.argv.slice(2);
const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];
const open = (namespace, auth) => io(url + namespace, { transports: ["websocket"], forceNew: true, auth });
const next = (socket, event, wanted = () => true) =>
  new Promise((resolve) => {
    const hear = (...data) => wanted(...data) && (socket.off(event, hear), resolve(data));
    socket.on(event, hear);
  });

async function ask(socket, event, payload = {}) {
  const ack = await socket.emitWithAck(event, payload);
  if (!ack.ok) throw new Error(`${event}: ${ack.error}`);
}

// A move is over once both players have been sent it.
const seat = {
  async ours(room) {
    const sockets = [];
    for (const name of ["A", "B"]) {
      const socket = open("tablecraft", { room, name });
      socket.on("session", (session) => (socket.session = session));
      await next(socket, "session");
      await ask(socket, "join");
      sockets.push(socket);
    }
    const shown = (wanted) => sockets.map((socket) => next(socket, "session", wanted));
    await Promise.all([...shown((session) => session.view), ask(sockets[0], "start")]);
    const make = (turn, mover, move) =>
      Promise.all([...shown((session) => session.moves > turn), ask(sockets[mover], "move", { ...move, id: turn })]);
    return { sockets, make, place: (turn) => make(turn, turn % 2, { name: "place", args: { cell: DRAW[turn] } }) };
  },
  async theirs(room) {
    const sockets = [];
    for (const playerID of ["0", "1"]) {
      const socket = open("tic-tac-toe");
      socket.emit("sync", room, playerID, undefined, 2);
      await next(socket, "sync");
      sockets.push(socket);
    }
    function place(turn) {
      const playerID = String(turn % 2);
      const action = { type: "MAKE_MOVE", payload: { type: "place", args: [DRAW[turn]], playerID } };
      sockets[turn % 2].emit("update", action, turn, room, playerID);
      return Promise.all(sockets.map((socket) => next(socket, "update", (_, state) => state._stateID > turn)));
    }
    return { sockets, place };
  },
}[kind];

async function each(items, atOnce, work) {
  const left = [...items];
  await Promise.all(Array.from({ length: atOnce }, async () => {
    while (left.length) await work(left.pop());
  }));
}

let tables = [];
const orders = {
  async seat(codes) {
    for (const table of tables) for (const socket of table.sockets) socket.close();
    tables = [];
    await each(codes, 10, async (code) => tables.push(await seat(code)));
  },
  play: (atOnce) =>
    each(tables, atOnce, async (table) => {
      for (const turn of DRAW.keys()) await table.place(turn);
    }),
  roam: (moves) =>
    each(tables, 10, async (table) => {
      for (let turn = 0; turn < moves; turn++) {
        const choices = table.sockets.map(({ session }) => session.actions.filter((action) => !action.free));
        const mover = choices.findIndex((actions) => actions.length);
        if (mover < 0) break;
        const { name, args } = choices[mover][(turn * 7) % choices[mover].length];
        await table.make(turn, mover, { name, args });
      }
    }),
};

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    const [order, argument] = JSON.parse(line);
    await orders[order](argument);
    console.log("done");
  }
  process.exit();
})();
