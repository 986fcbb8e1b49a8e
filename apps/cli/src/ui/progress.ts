import { variable } from '@niwa/machine';
import type { Progress } from '@niwa/reconcile/engine';
import type { Terminal } from './terminal.ts';
import { printable, tone, width } from './text.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MILLISECONDS = 100;
const PIPED_SECONDS = 30;

function clipped(text: string, columns: number): string {
  const characters = [...printable(text)].slice(0, columns);
  while (characters.length > 0 && width(characters.join('')) > columns) characters.pop();
  return characters.join('');
}

/** Says what a long run is doing: on one redrawn line for a person, and now and then for a log. */
export class ProgressLine {
  readonly #terminal: Terminal;
  #total = 0;
  #done = 0;
  #timer?: NodeJS.Timeout;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  expect(total: number): void {
    this.#total = total;
  }

  readonly report = (progress: Progress): void => {
    this.stop();
    if (progress.type === 'settled') {
      this.#done += progress.count;
      return;
    }
    const { identities, mayPrompt } = progress;
    const total = Math.max(this.#total, this.#done + identities.length);
    const others = identities.length > 1 ? ` and ${identities.length - 1} more` : '';
    const doing = `${this.#done}/${total} ${identities[0]}${others}`;
    const started = Date.now();
    const withTime = (): string => `${doing} (${Math.round((Date.now() - started) / 1000)} s)`;

    if (!this.#terminal.animated) {
      const seconds = Number(variable('NIWA_PROGRESS_EVERY'));
      const every = (seconds > 0 ? Math.min(seconds, 86_400) : PIPED_SECONDS) * 1000;
      this.#timer = setInterval(() => this.#terminal.warn([`working: ${withTime()}`]), every);
    } else if (mayPrompt) {
      // Redrawing would wipe out a password prompt.
      this.#terminal.warn([[tone('quiet', `… ${doing}`)]]);
    } else {
      const draw = (): void => {
        const frame = Math.floor((Date.now() - started) / FRAME_MILLISECONDS) % FRAMES.length;
        const text = clipped(withTime(), this.#terminal.columns - 3);
        this.#terminal.status([tone('change', FRAMES.charAt(frame)), ` ${text}`]);
      };
      draw();
      this.#timer = setInterval(draw, FRAME_MILLISECONDS);
    }
    this.#timer?.unref();
  };

  stop(): void {
    clearInterval(this.#timer);
    this.#terminal.status(undefined);
  }
}
