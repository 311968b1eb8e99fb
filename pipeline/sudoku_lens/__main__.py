from sudoku_lens.cli import main

raise SystemExit(main())
