// The build puts this in the place of `string-width`, for yargs too. Merely loading that takes a
// fifth of niwa's start, and nearly all that is measured is ASCII.
declare function require(name: 'string-width/real'): { default(text: string): number };

export default function stringWidth(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : require('string-width/real').default(text);
}
