import { describeOmitted } from '../captions';
import { chooseViews } from '../host-view';
import type { Layout } from '../layout';
import { summarizeLayout } from '../summary';
import { BODY, type Box, GAP, NOTE, padded, paragraph, stack, TIGHT_GAP, TITLE } from './boxes';
import { drawHostCard } from './host-card';
import { drawLegend } from './legend';
import { element } from './markup';
import { BACKGROUND, DEFINITIONS, FONT, FOREGROUND, GREY, PLAIN_BACKGROUND } from './theme';

/** Two framed NUMA domains of eight cores side by side, which fits beside a script in the editor. */
const CONTENT_WIDTH = 582;
const MARGIN = 12;
const SECTION_GAP = 2 * GAP;

/** One launch. The editor shows its own title and notes, and a refused launch has no layout. */
export interface SvgPanel {
  readonly title?: string;
  readonly notes?: readonly string[];
  readonly layout?: Layout;
}

/** One image of the panels from top to bottom, fit both for a file and for the editor's webview. */
export function drawSvg(panels: readonly SvgPanel[]): string {
  const { width, height, markup } = padded(stack(panels.map(drawPanel), 2 * SECTION_GAP), MARGIN);
  const summaries = panels.flatMap(({ layout }) => (layout ? [summarizeLayout(layout)] : []));
  const background = element('rect', { width, height, fill: BACKGROUND, stroke: 'none' });
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: 'group',
    'aria-label': ['Placement map', ...summaries].join(': '),
    'font-family': FONT,
    color: FOREGROUND,
    fill: 'currentColor',
    stroke: GREY,
  };
  return element('svg', attributes, DEFINITIONS + element('g', { fill: PLAIN_BACKGROUND }, background) + markup);
}

function drawPanel({ title = '', notes = [], layout }: SvgPanel): Box {
  const heading = [
    paragraph(title, TITLE, CONTENT_WIDTH),
    ...notes.map((note) => paragraph(note, BODY, CONTENT_WIDTH)),
  ];
  return stack([stack(heading, TIGHT_GAP), ...(layout ? drawLayout(layout) : [])], SECTION_GAP);
}

function drawLayout(layout: Layout): Box[] {
  const { views, omitted } = chooseViews(layout);
  return [
    ...views.map((view) => drawHostCard(view, CONTENT_WIDTH)),
    ...(omitted.length > 0 ? [paragraph(describeOmitted(omitted), NOTE, CONTENT_WIDTH)] : []),
    drawLegend(views, CONTENT_WIDTH),
  ];
}
