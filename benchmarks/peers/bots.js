// boardgame.io's random bots at tic-tac-toe: node bots.js GAMES. Prints the moves made, and the seconds they took.
// Without this it checks after each move that the state can be serialised, which a deployed game does not pay for.
process.env.NODE_ENV = "production";

const { RandomBot, Simulate } = require("boardgame.io/ai");
const { InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { TicTacToe } = require("./tic_tac_toe.js");

const game = ProcessGameConfig(TicTacToe);

async function play(games) {
  const bots = new RandomBot({ seed: 1, enumerate: TicTacToe.ai.enumerate });
  let moves = 0;
  for (let number = 0; number < games; number++) {
    const { state } = await Simulate({ game, bots, state: InitializeGame({ game, numPlayers: 2 }) });
    if (!state.ctx.gameover) throw new Error("A game did not finish.");
    moves += state.G.board.filter((mark) => mark !== null).length;
  }
  return moves;
}

async function main(games) {
  // Lets the compiler warm up.
  await play(games);
  const before = process.cpuUsage();
  const started = performance.now();
  const moves = await play(games);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ moves, seconds: (performance.now() - started) / 1000, cpu: (user + system) / 1e6 }));
}

main(Number(process.argv[2]));
