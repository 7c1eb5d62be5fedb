import { button, element } from './dom';
import type { Picture } from './picture';

/** Lets the user give each rank of a host its CPUs, one rank after the other. */
export class CorePicker {
  private readonly progress = element('p', { role: 'status' });
  private readonly next = button('Next Rank', () => {
    this.finishRank();
  });
  private readonly apply = button(
    'Preview Edit',
    () => {
      this.onPicked(this.allRanks());
      this.stop();
    },
    'primary',
  );
  private readonly cancel = button('Cancel', () => {
    this.stop();
  });
  private finished: number[][] = [];
  private current = new Set<number>();

  readonly root = element('div', { id: 'picker', hidden: true }, this.progress, this.next, this.apply, this.cancel);

  constructor(
    private readonly picture: Picture,
    private readonly onPicked: (cpus: number[][]) => void,
  ) {
    document.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.stop();
      else if (key === 'n' && this.isActive) this.finishRank();
    });
  }

  get isActive(): boolean {
    return !this.root.hidden;
  }

  start(): void {
    this.root.hidden = false;
    this.paint();
  }

  stop(): void {
    this.root.hidden = true;
    this.finished = [];
    this.current = new Set();
    this.paint();
  }

  toggle(cpu: number): void {
    if (!this.current.delete(cpu)) this.current.add(cpu);
    this.paint();
  }

  /** Marks the picked CPUs, also in a picture that has been drawn afresh. */
  paint(): void {
    const taken = new Set(this.finished.flat());
    this.picture.root.classList.toggle('picking', this.isActive);
    for (const tile of this.picture.tiles) {
      const cpu = Number(tile.dataset.cpu);
      tile.classList.toggle('picked', this.current.has(cpu));
      tile.classList.toggle('taken', taken.has(cpu));
    }
    const picks = this.allRanks().map((cpus, rank) => `Rank ${rank}: CPU ${cpus.join(', ')}.`);
    const hint = `Choose the CPUs of each host's rank ${this.finished.length}, then press N for the next.`;
    this.progress.textContent = [...picks, hint].join(' ');
    this.next.disabled = this.current.size === 0;
    this.apply.disabled = this.allRanks().length === 0;
  }

  private finishRank(): void {
    this.finished = this.allRanks();
    this.current = new Set();
    this.paint();
  }

  private allRanks(): number[][] {
    if (this.current.size === 0) return this.finished;
    return [...this.finished, [...this.current].sort((a, b) => a - b)];
  }
}
