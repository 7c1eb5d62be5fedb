import { button, element } from './dom';
import type { Picture } from './picture';

/** Lets the user give each rank of a host its CPUs, one rank after the other. */
export class CorePicker {
  private readonly progress = element('p', { role: 'status' });
  private readonly next = button('Next Rank', () => {
    this.finishRank();
    this.picture.takeFocus();
  });
  private readonly apply = button(
    'Preview Edit',
    () => {
      this.onPicked(this.allRanks());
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
      else if (key.toLowerCase() === 'n' && this.isActive) this.finishRank();
    });
  }

  get isActive(): boolean {
    return !this.root.hidden;
  }

  start(): void {
    this.root.hidden = false;
    this.paint();
    this.picture.takeFocus();
  }

  stop(): void {
    this.root.hidden = true;
    this.finished = [];
    this.current = new Set();
    this.paint();
  }

  /** @param extendsPick Takes every CPU from the last one picked to this one, in the order drawn. */
  toggle(cpu: number, extendsPick: boolean): void {
    const last = [...this.current].at(-1);
    if (extendsPick && last !== undefined) {
      const drawn = this.picture.tiles.map(({ dataset }) => Number(dataset.cpu));
      const ends = [drawn.indexOf(last), drawn.indexOf(cpu)];
      for (const each of drawn.slice(Math.min(...ends), Math.max(...ends) + 1)) if (each >= 0) this.current.add(each);
    } else if (!this.current.delete(cpu)) this.current.add(cpu);
    this.paint();
  }

  /** Writes each picked CPU's new rank on it, also in a picture that has been drawn afresh. */
  paint(): void {
    const owners = new Map(this.allRanks().flatMap((cpus, rank) => cpus.map((cpu) => [cpu, rank] as const)));
    this.picture.root.classList.toggle('picking', this.isActive);
    for (const tile of this.picture.tiles) {
      const cpu = Number(tile.dataset.cpu);
      tile.classList.toggle('picked', this.current.has(cpu));
      tile.classList.toggle('taken', owners.has(cpu));
      labelPick(tile, owners.get(cpu));
    }
    this.progress.textContent = `Choose the CPUs of rank ${this.finished.length} on each host. Shift takes a range, and N goes on.`;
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

/** The label is a copy of the CPU's number, which is the tile's last text, so it is centred alike. */
function labelPick(tile: SVGElement, rank: number | undefined): void {
  tile.querySelector('.pick')?.remove();
  const label = rank === undefined ? undefined : tile.lastElementChild?.cloneNode();
  if (!(label instanceof SVGElement)) return;
  label.classList.add('pick');
  label.textContent = String(rank);
  tile.lastElementChild?.before(label);
}
