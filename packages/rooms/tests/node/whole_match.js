// Two players, through the real socket.io client. Prints what they saw, as JSON.
const { io } = require("socket.io-client");

const [url, code, transports] = process.argv.slice(2);
const next = (socket, event) => new Promise((resolve) => socket.once(event, resolve));
const open = (auth) => io(`${url}/tablecraft`, { auth, transports: transports.split(","), forceNew: true });

async function visit(auth) {
  const socket = open({ room: code, ...auth });
  socket.on("hello", ({ playerId }) => (socket.token = playerId));
  socket.on("session", (session) => (socket.session = session));
  await next(socket, "session");
  return socket;
}

async function does(socket, event, payload) {
  const ack = await socket.emitWithAck(event, payload);
  if (!ack.ok) throw new Error(ack.error);
}

(async () => {
  let mira = await visit({ name: "Mira" });
  const oren = await visit({ name: "Oren" });
  await does(mira, "join", { seat: null, name: "" });
  await does(oren, "join", null);
  await does(mira, "start", {});
  const firstId = mira.session.you.id;
  const outOfTurn = await oren.emitWithAck("move", { name: "place", args: { cell: 8 } });
  for (const [turn, cell] of [0, 3, 1, 4, 2].entries()) {
    if (turn === 2) mira = await visit({ playerId: mira.close().token });
    await does(turn % 2 ? oren : mira, "move", { name: "place", args: { cell } });
  }
  const fatal = await next(open({ room: "NOWHERE" }), "fatal");
  process.stdout.write(JSON.stringify({ firstId, outOfTurn, fatal, last: mira.session }), () => process.exit());
})();
