// A judge who knows the gold and works as a person would: a few arrow keys or the form key, and
// then whichever key, click or drag puts most cells right. It acts on the desk's own editor.
// The benchmark defines `tables` and `done`.

const modules = ["tables/grid.js", "editing/editor.js", "editing/keys.js", "editing/pointer.js"];

Promise.all(modules.map((name) => import(`/static/js/${name}`)))
  .then((loaded) => {
    const { Grid, Editor, pressKey, applyDrag } = Object.assign({}, ...loaded);
    const digits = [..."1234567890"];
    const keys = [...digits, ...digits.map((digit) => `Shift+${digit}`)].map((key) => ({ key }));
    const repeat = (key, times) => Array(times).fill({ key });
    const openings = [[{ key: "a" }], [{ key: "e" }]];
    for (let rows = 0; rows < 5; rows++) {
      for (let columns = 0; columns < 4; columns++) {
        openings.push([...repeat("ArrowDown", rows), ...repeat("ArrowRight", columns)]);
      }
    }

    function plan({ gold, proposal, ...table }) {
      const grid = new Grid(table);
      const editor = new Editor(grid, { roles: proposal });
      const counted = grid.cells.filter((cell) => cell.text && gold[cell.slot] !== ".");

      function after({ state, actions }, more) {
        editor.state = state;
        for (const { key, from, to, neither } of more) {
          if (key) pressKey(editor, key);
          else applyDrag(editor, from, to, neither);
        }
        const wrong = counted.filter(({ slot }) => editor.state.roles[slot] !== gold[slot]);
        return { state: editor.state, actions: [...actions, ...more], wrong };
      }

      function finish(position) {
        if (!position.wrong.length) return position;
        const [first] = position.wrong;
        const at = (name, cell) => ({ [name]: `${cell[name]}` });
        const moves = [
          ...keys,
          { from: at("row", first), to: at("row", first) },
          { from: at("column", first), to: at("column", first) },
          { from: at("slot", first), to: at("slot", first), neither: true },
          ...position.wrong
            .slice(-60)
            .map((cell) => ({ from: at("slot", first), to: at("slot", cell) })),
          { from: at("slot", first), to: at("slot", first) },
        ];
        const results = moves.map((move) => after(position, [move]));
        const best = results.reduce((a, b) => (b.wrong.length < a.wrong.length ? b : a));
        if (best.wrong.length >= position.wrong.length) throw new Error("No action helps.");
        return finish(best);
      }

      const start = { state: editor.state, actions: [] };
      const opened = openings.map((opening) => after(start, opening));
      const cost = ({ wrong, actions }) => wrong.length + actions.length;
      const tried = [after(start, []), ...opened.sort((a, b) => cost(a) - cost(b)).slice(0, 3)];
      const best = tried.map(finish).reduce((a, b) => (cost(b) < cost(a) ? b : a));
      return [...best.actions, { key: "Enter" }];
    }

    return tables.map(plan);
  })
  .then(done, (error) => done(`${error.stack}`));
