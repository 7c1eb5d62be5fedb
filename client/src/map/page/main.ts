// The script of the map's page. The server draws the picture; this adds the controls around it.
import type { FromPage, MapChoice, PageView, ToPage } from '../messages';
import { CorePicker } from './core-picker';
import { drawDiff } from './diff';
import { button, element, withCode } from './dom';
import { Picture } from './picture';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const NO_LAUNCH: PageView = {
  title: 'Placement Map',
  summary: 'Put the cursor on a launch command to see where its ranks go.',
  notes: [],
  variants: [],
};

const editor = acquireVsCodeApi();
const title = element('h1');
const summary = element('p', { id: 'summary', role: 'status' });
const diff = element('div', { id: 'diff' });
const warnings = element('div', { id: 'warnings' });
const notes = element('div', { id: 'notes' });
const variants = element('select', { ariaLabel: 'Variant', onchange: choose });
const impliedHosts = element('input', { type: 'checkbox', onchange: choose });
const impliedHostsText = element('span');
const impliedHostsLabel = element('label', {}, impliedHosts, impliedHostsText);
const picture = new Picture(activate);
const picker = new CorePicker(picture, (cpus) => {
  editor.postMessage({ type: 'pin', cpus });
});
const pickCores = button('Pick Cores', () => {
  picker.start();
});
const showPlan = button('Show Plan', () => {
  editor.postMessage({ type: 'showPlan' });
});
const apply = button(
  'Apply',
  () => {
    editor.postMessage({ type: 'apply' });
  },
  'primary',
);

window.addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === 'draw') draw(message.view ?? NO_LAUNCH, message.choice, message.isPlan);
  else if (!pickCores.hidden) picker.start();
});
editor.postMessage({ type: 'ready' });

function draw(view: PageView, choice: MapChoice, isPlan: boolean): void {
  if (!title.isConnected) layOut();
  if (title.textContent !== view.title) picker.stop();
  title.textContent = view.title;
  summary.replaceChildren(...withCode(view.summary));
  warnings.replaceChildren(...view.notes.filter(isWarning).map(drawNote));
  notes.replaceChildren(...view.notes.filter((note) => !isWarning(note)).map(drawNote));
  picture.draw(view.svg ?? '');
  const isProposal = view.diff !== undefined;
  diff.replaceChildren(...drawDiff(view.diff ?? ''));

  variants.replaceChildren(...view.variants.map((name) => new Option(name)));
  variants.selectedIndex = Math.min(choice.variant, view.variants.length - 1);
  variants.hidden = view.variants.length < 2;

  if (view.impliedHosts) impliedHostsText.textContent = `On ${view.impliedHosts} hosts`;
  impliedHosts.checked = choice.onImpliedHosts;
  impliedHostsLabel.hidden = !view.impliedHosts && !choice.onImpliedHosts;

  apply.hidden = !isProposal;
  if (isProposal) apply.focus();
  showPlan.textContent = isProposal ? 'Discard' : 'Show Plan';
  showPlan.hidden = isPlan;
  pickCores.hidden = !isPlan || !view.canPin || !picture.tiles.some((tile) => 'cpu' in tile.dataset);
  if (pickCores.hidden) picker.stop();
  else picker.paint();
}

function isWarning(note: string): boolean {
  return /^(Warning|New (warning|error)): /.test(note);
}

/** A note of several lines is a table, aligned with spaces. */
function drawNote(note: string): HTMLElement {
  return element(note.includes('\n') ? 'pre' : 'p', {}, ...withCode(note));
}

function layOut(): void {
  const controls = element('div', { id: 'controls' }, variants, impliedHostsLabel, pickCores, apply, showPlan);
  const header = element('header', {}, element('div', {}, title, summary), controls);
  document.body.append(header, picker.root, element('main', {}, warnings, diff, picture.root, notes), picture.caption);
}

function choose(): void {
  const choice = { variant: Math.max(0, variants.selectedIndex), onImpliedHosts: impliedHosts.checked };
  editor.postMessage({ type: 'choose', choice });
}

function activate({ dataset: { cpu, rank } }: SVGElement, extendsPick: boolean): void {
  if (picker.isActive) {
    if (cpu !== undefined) picker.toggle(Number(cpu), extendsPick);
  } else if (rank !== undefined) {
    editor.postMessage({ type: 'reveal', rank: parseInt(rank, 10) });
  }
}
