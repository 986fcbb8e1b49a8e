// Keys by name. A code is a page of the USB HID tables in its high half, and a usage in its low half.
const KEYBOARD_PAGE = 0x7_0000_0000;

/** Each run of names has usages that count up from its first. */
const RUNS: readonly (readonly [first: number, names: string])[] = [
  [0x04, 'a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0'],
  [0x28, 'return escape backspace tab space minus equals left_bracket right_bracket backslash'],
  [0x33, 'semicolon quote grave comma period slash caps_lock'],
  [0x3a, 'f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen scroll_lock pause'],
  [0x49, 'insert home page_up delete end page_down right left down up'],
  [0x64, 'section application'],
  [0x68, 'f13 f14 f15 f16 f17 f18 f19 f20'],
  [0xe0, 'left_control left_shift left_option left_command'],
  [0xe4, 'right_control right_shift right_option right_command'],
];

const CODES = new Map([
  ['fn', 0xff_0000_0003],
  ...RUNS.flatMap(([first, names]) =>
    names.split(' ').map((name, at): [string, number] => [name, KEYBOARD_PAGE + first + at]),
  ),
]);

/** A key that has no name goes by its code, as `0x700000064`. */
export function codeOf(name: string): number | undefined {
  return /^0x[\da-f]{1,13}$/i.test(name) ? Number(name) : CODES.get(name);
}

export function nameOf(code: number): string {
  return [...CODES].find(([, each]) => each === code)?.[0] ?? `0x${code.toString(16)}`;
}

/** What each key is to act as, both by `nameOf`. */
export type Remap = Readonly<Record<string, string>>;

/** The usages of letters, digits and symbols, on the keypad too. */
const TYPING: readonly (readonly [first: number, last: number])[] = [
  [0x04, 0x27],
  [0x2d, 0x38],
  [0x54, 0x57],
  [0x59, 0x64],
  [0x67, 0x67],
];

/** The keys that only a program with Input Monitoring may remap. For any other, macOS drops the whole list. */
export function restrictedKeys(remap: Remap): string[] {
  return Object.keys(remap).filter((name) => {
    const usage = (codeOf(name) ?? 0) - KEYBOARD_PAGE;
    return TYPING.some(([first, last]) => first <= usage && usage <= last);
  });
}
