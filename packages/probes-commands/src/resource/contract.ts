const KNOB = `local dial = niwa.resource("knob", {
  read = function(look, key)
    local got = look.exec({ "knob", "get", key })
    assert(got.code == 0 or got.code == 3, "it cannot be read")
    return if got.code == 0 then got.stdout else nil
  end,
  write = function(act, key, value)
    act.exec(if value == nil then { "knob", "unset", key } else { "knob", "set", key, value })
  end,
})`;

const PROGRAM = `case $1 in
  get) test -e ~/"$2" || exit 3; test -f ~/"$2" || exit 1; read -r value < ~/"$2"; printf %s "$value" ;;
  set) printf %s "$3" > ~/"$2" ;;
  unset) rm ~/"$2" ;;
esac`;

export default {
  identity: 'knob:a',
  line: `${KNOB}\ndial("a", "text")`,
  otherLines: KNOB,
  prepare: (world) => world.program('knob', PROGRAM),
  starts: { 'another value': (world) => world.write('~/a', 'mine') },
  see: (world) => world.snapshot(),
  change(world) {
    world.write('~/a', 'by hand');
    return 'by hand';
  },
  takeAway: (world) => world.remove('~/a'),
  breakReading: (world) => world.write('~/a/b', ''),
  odd: { line: (text) => `${KNOB}\ndial("a", ${text})`, read: (world) => world.read('~/a') },
  cannot: { rehearse: "a config's commands do not run in a sandbox" },
};
