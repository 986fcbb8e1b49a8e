import type { Progress } from '@niwa/reconcile/engine';
import { Interruption } from '../interruption.ts';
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
class ProgressLine {
  readonly #terminal: Terminal;
  #total = 0;
  #done = 0;
  #timer?: NodeJS.Timeout;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  expect(total: number): void {
    this.#total = total;
    this.#done = 0;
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
    const doing = `${progress.doing ?? `${this.#done}/${total}`} ${identities[0]}${others}`;
    this.show(doing, mayPrompt);
  };

  show(doing: string, mayPrompt: boolean): void {
    this.stop();
    const started = Date.now();
    const withTime = (): string => `${doing} (${Math.round((Date.now() - started) / 1000)} s)`;

    if (!this.#terminal.animated) {
      const seconds = Number(process.env.NIWA_PROGRESS_EVERY);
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
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#terminal.status(undefined);
  }
}

interface Attendance {
  readonly signal: AbortSignal;
  onStart(): void;
  onCount(total: number): void;
  onProgress(progress: Progress): void;
  /** For a wait that is no step of a run. */
  onWait(doing: string, mayPrompt: boolean): void;
  /** Clears the line, for work that goes on after its steps. */
  onStop(): void;
}

/** Shows the progress of `work`, and lets Ctrl-C stop it between steps. */
export function attended<T>(
  terminal: Terminal,
  work: (hooks: Attendance) => Promise<T>,
): Promise<T> {
  const progress = new ProgressLine(terminal);
  const interruption = new Interruption();
  return work({
    signal: interruption.signal,
    onStart: () => interruption.arm(),
    onCount: (total) => progress.expect(total),
    onProgress: progress.report,
    onWait: (doing, mayPrompt) => progress.show(doing, mayPrompt),
    onStop: () => progress.stop(),
  }).finally(() => progress.stop());
}
