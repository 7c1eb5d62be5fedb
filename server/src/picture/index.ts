export { type DrawnRank, type Layout, layOut, type TopologyOf } from './layout';
export { summarize, summarizeLayout } from './summary';
export { drawSvg, type SvgPanel } from './svg/document';
export { drawText } from './text';
