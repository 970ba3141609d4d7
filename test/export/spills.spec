// For `harness difftest`: more arguments and locals than a processor has registers.
(program
  (global (int 4))
  (func (name leaf) (input (int 14)) (local (int 6)) (const (if 1)))
  (func (name wide) (input (int 20)) (output (int 3)) (local (int 24))
        (const (for 1 (if 1)) (while 1 (switch 1)))
        (call leaf) (recursion 2))
  (option print large-ints beyond-c))
