// The styles are text, not a CSS file, so that the package works with any bundler or none.

const FRAME = `
:host { all: initial !important; display: contents !important }
* { box-sizing: border-box }
[hidden], .hidden { display: none !important }
.frame {
  --deep: #0e131c; --surface: #151b26; --raised: #1f2836; --line: #2c3748; --edge: #566680; --muted: #93a0b4;
  --text: #e6ebf2; --teal: #5eead4; --blue: #7db5fb; --rose: #fb7185; --amber: #fbbf24; --green: #4ade80; --violet: #c4b5fd;
  --mono: ui-monospace, Menlo, "DejaVu Sans Mono", Consolas, monospace;
  display: flex; flex-direction: column; height: 100%; min-height: 320px; overflow: hidden;
  background: var(--surface); color: var(--text); color-scheme: dark; accent-color: var(--teal);
  font: 13px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
.floating, [data-look=large] { position: fixed; z-index: 2147483000 }
.floating { inset: 0 0 0 auto; width: min(500px, 100vw); border-left: 1px solid var(--line) }
[data-look=large] { inset: 0; width: auto }
[data-look=folded] { height: auto; min-height: 0; bottom: auto }
[data-look=folded] > :not(header) { display: none }
.bar, .row { display: flex; align-items: center; gap: 6px }
.bar { padding: 6px 10px; white-space: nowrap }
.row { margin: 8px 0 }
.wide, input[type=range] { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis }
header .bar { flex-wrap: wrap }
header button.wide { min-width: max-content }
.bar input[type=number] { width: 76px }
.bar strong { padding-left: 4px }
.pause { width: 60px }
output { min-width: 74px; text-align: right; color: var(--muted) }
button, select, input { font: inherit; color: inherit }
button, select, input[type=number], input[type=text] {
  height: 28px; padding: 0 9px; border: 1px solid var(--line); border-radius: 6px; background: var(--raised);
}
button { cursor: pointer }
button:hover:enabled { border-color: var(--edge) }
button[aria-pressed=true] { color: var(--teal) }
button:disabled { opacity: .45; cursor: default }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -1px }
label { display: flex; align-items: center; gap: 4px }
.link { height: auto; padding: 0; border: 0; background: none; color: var(--blue); text-align: left }
.link:hover { text-decoration: underline }
.banner {
  display: flex; align-items: center; justify-content: space-between; gap: 8px; margin: 0 10px 2px;
  padding: 5px 5px 5px 10px; border-radius: 6px; background: #3a3015; color: var(--amber); overflow-wrap: anywhere;
}
.banner button { flex: none }
.banner.bad { background: #3c1c25; color: var(--rose) }
nav { display: flex; flex: none; border-bottom: 1px solid var(--line); overflow-x: auto }
nav button { flex: 1; height: 32px; padding: 0 4px; border: 0; border-radius: 0; background: none; color: var(--muted) }
nav button[aria-selected=true] { color: var(--text); box-shadow: inset 0 -2px var(--teal) }
.body, .column { display: flex; flex: 1; flex-direction: column; min-height: 0 }
.column > svg { flex: 1; width: 100%; height: 0; background: var(--deep); user-select: none }
.scroll { flex: 1; padding: 0 12px 12px; overflow: auto; overflow-wrap: anywhere }
[data-look=large] .scroll { padding-inline: max(12px, 50% - 380px) }
`

const PANELS = `
h2 { display: flex; gap: 12px; margin: 14px 0 6px; font-size: 13px }
h2 .link { font-weight: 400 }
h2 .link:first-of-type { margin-left: auto }
i { color: var(--muted); font-style: normal }
.muted, .note, .idle { color: var(--muted) }
.note { margin: 8px 0 }
h2 + .note { margin-top: 0 }
.remarks { padding: 0 12px }
.legend { margin: 0; padding: 5px 10px; color: var(--muted); font-size: 11px; white-space: pre-wrap }
table { width: 100%; border-collapse: collapse }
th { color: var(--muted); font-weight: 400; text-align: left; white-space: nowrap }
th, td { padding: 3px 4px; vertical-align: top }
td { border-top: 1px solid var(--line) }
.states td + td, .nodes td + td, .mail td:last-child, .facts td + td, .times :is(td + td, th + th) {
  width: 1%; text-align: right; white-space: nowrap;
}
.states td + td, .mail td:last-child { color: var(--muted) }
.components td:first-child, .described td:first-child, .mail td:first-child { width: 26% }
.nested, .field, code, .data { font: 12px/18px var(--mono) }
.context { margin-top: 6px }
.nested i { white-space: pre }
.field { display: inline-block; margin-right: 14px }
.running { color: var(--amber) }
.success { color: var(--green) }
.failure, .cause.dead { color: var(--rose) }
.aborted, .cause.cancelled { color: var(--muted); text-decoration: line-through }
progress { width: 70px; vertical-align: middle }
ol, ul { margin: 0; padding: 0; list-style: none }
.cause { display: grid; gap: 2px; width: 100%; height: auto; padding: 6px 10px; text-align: left }
.causes li + li::before { content: ''; display: block; width: 2px; height: 10px; margin-left: 18px; background: var(--edge) }
.causes li:first-child .cause { border-color: var(--teal) }
.top { display: flex; align-items: baseline; gap: 8px }
.top code { color: var(--teal) }
.top .muted { margin-left: auto; white-space: nowrap }
.data { color: var(--muted) }
.recent .cause { margin-bottom: 4px; background: none }
.recent .deferred { color: var(--violet) }
.recent .unhandled { color: var(--amber) }
.add { flex: none; width: 124px }
.row select:not(.wide) { max-width: 35% }
.breakpoints li { display: flex; align-items: center; gap: 8px; padding: 4px 0; border-top: 1px solid var(--line) }
.breakpoints li::before { content: '●'; color: var(--rose) }
.breakpoints .link { flex: none }
.entry { display: grid; grid-template-columns: 26% 140px 1fr; gap: 8px; margin: 4px 0 }
.entry input[type=checkbox] { justify-self: start }
`

const DIAGRAMS = `
svg text { fill: var(--muted); font: 11px var(--mono); text-rendering: geometricPrecision }
.diagram { cursor: grab; touch-action: none }
.state.occupied { cursor: pointer }
.box { fill: var(--raised); stroke: var(--edge) }
.level0 > .box { fill: #111722; stroke: var(--line) }
.level1 > .box { fill: #171e2b; stroke: #3b485d }
.region > .box, .history > .box { stroke-dasharray: 5 3 }
.inner { fill: none; stroke: var(--edge) }
.share { fill: var(--teal); opacity: .22 }
.initial { fill: var(--text) }
.stop { fill: none }
.breaks > .stop { fill: var(--rose) }
.state .name { fill: #b4bfcf; font-size: 13px }
.state .setting { fill: var(--violet); font-style: italic }
.occupied .name { fill: var(--text); font-weight: 700 }
.state .count { fill: var(--teal); font-weight: 700; text-anchor: end }
.state.active > .box { stroke: var(--amber); stroke-width: 2 }
.active:is(.level0, .level1) > .box { stroke: #8a6e26; stroke-width: 1 }
.state.active > .name { fill: var(--amber) }
.edge { color: var(--edge); pointer-events: none; stroke-width: 1 }
.edge polyline { fill: none; stroke: currentColor; stroke-linejoin: round }
.edge polygon { fill: currentColor }
.edge[data-heat="1"] { color: #5f8fc9; stroke-width: 1.4 }
.edge[data-heat="2"] { color: var(--blue); stroke-width: 2 }
.edge[data-heat="3"] { color: #a9d0ff; stroke-width: 3 }
.label rect { fill: #141a26 }
.label:not([data-heat="0"]) text { fill: var(--text) }
.rate { fill: var(--blue) }
.lifeline line { stroke: var(--line) }
.message .event { text-anchor: middle }
.lives, .message { cursor: pointer }
.lives text { fill: var(--text) }
.lifeline.active text { fill: var(--amber) }
.lifeline.active line { stroke: #7a6224 }
.message { color: var(--blue) }
.message.deferred { color: var(--violet) }
.message.unhandled, .message.unheard { color: var(--amber) }
.message.dead { color: var(--rose) }
.message.cancelled { color: var(--muted) }
.message rect { fill: transparent }
.message:hover rect { fill: #ffffff10 }
.message path { stroke: currentColor; stroke-width: 1.4 }
.message .line { fill: none }
.message:not(.taken) .line { stroke-dasharray: 4 3 }
.message .tip, .message:not(.taken) .event { fill: currentColor }
.message .event { fill: var(--text); stroke: var(--deep); stroke-width: 3; paint-order: stroke }
.message .tick { font-size: 10px }
`

export const STYLES = FRAME + PANELS + DIAGRAMS
