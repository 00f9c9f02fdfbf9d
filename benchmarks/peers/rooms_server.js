// boardgame.io's server, on a free loopback port. With a folder as its argument, it stores matches there.
const { Server, FlatFile } = require("boardgame.io/server");
const { TicTacToe } = require("./tic_tac_toe");

const dir = process.argv[2];
const server = Server({ games: [TicTacToe], origins: [], db: dir && new FlatFile({ dir }) });
// `run` would listen on every interface.
Promise.resolve(server.db.connect()).then(() => {
  const listener = server.app.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/`));
});
