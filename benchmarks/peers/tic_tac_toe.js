// Tic-tac-toe for boardgame.io, with the same rules as the game that ships with the engine.
const { INVALID_MOVE } = require("boardgame.io/core");

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

const TicTacToe = {
  name: "tic-tac-toe",
  minPlayers: 2,
  maxPlayers: 2,
  setup: () => ({ board: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place: ({ G, playerID }, cell) => {
      if (G.board[cell] !== null) return INVALID_MOVE;
      G.board[cell] = playerID;
    },
  },
  endIf: ({ G: { board } }) => {
    for (const [a, b, c] of LINES) {
      if (board[a] !== null && board[a] === board[b] && board[a] === board[c]) return { winner: board[a] };
    }
    if (!board.includes(null)) return { draw: true };
  },
  ai: {
    enumerate: (G) => G.board.flatMap((mark, cell) => (mark === null ? [{ move: "place", args: [cell] }] : [])),
  },
};

module.exports = { TicTacToe };
