import { COLUMNS } from "./grid.js";

/** For the allocators that hold most. Each stands out on both backgrounds. */
export const COLOURS = ["#3b82f6", "#f08c1a", "#14a67a", "#d6488f", "#8b62e8", "#c4ad10", "#17b3d1", "#e04a3a"];

/** `classes` name the owners that have a row in the table, largest first. */
export function style(classes: readonly string[]): string {
  const colours = COLOURS.map((colour, rank) => `.o${rank}{--colour:${colour}}`).join("");
  const pickedOut = classes.map((name) => `body:has(:is(tr,li).${name}:hover) #map i:not(.${name}){opacity:.15}`);
  return `
:root{color-scheme:light dark;--page:#fff;--ink:#1c2128;--soft:#59636e;--line:#d8dee4;--free:#f0f2f5;--colour:#7d8794;--wash:30%}
@media(prefers-color-scheme:dark){:root{--page:#11151b;--ink:#e6edf3;--soft:#9aa5b1;--line:#30363d;--free:#1c222b;--wash:38%}}
body{max-width:1040px;margin:0 auto;padding:24px;background:var(--page);color:var(--ink);font:14px/1.45 system-ui,sans-serif}
h1{margin:0;font-size:22px}
h2{margin:24px 0 8px;font-size:15px}
code{font:12px ui-monospace,monospace}
dl,ul{display:flex;flex-wrap:wrap;gap:4px 18px;margin:8px 0;padding:0;list-style:none}
dl{column-gap:44px}
dd{margin:0;font-size:20px;font-weight:600}
dt,th,small,.note,.gap,#key,#map code{color:var(--soft);font-size:12px;font-weight:400}
i{--used:100%;--held:100%;--tint:color-mix(in srgb,var(--colour) var(--wash),var(--page));border-radius:2px;print-color-adjust:exact;
background:linear-gradient(0deg,var(--colour) var(--used),var(--tint) 0 var(--held),var(--free) 0)}
i.unknown{background:linear-gradient(0deg,transparent var(--held),var(--free) 0),repeating-linear-gradient(45deg,var(--colour) 0 1.5px,var(--tint) 0 4px)}
li i,td i{display:inline-block;width:12px;height:12px;margin-right:6px;vertical-align:-1px}
#map{display:grid;grid-template-columns:auto repeat(${COLUMNS},minmax(0,1fr));gap:3px 1px;margin-top:12px}
#map code{grid-column:1;padding-right:8px;line-height:18px}
#map i:not([class]),i.free{background:var(--free)}
#map i[class]:hover{outline:2px solid var(--ink);z-index:1}
.gap{grid-column:2/-1;margin:0;border:1px dashed var(--line);border-radius:2px;text-align:center}
.scroll{overflow-x:auto}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:5px 0 5px 18px;border-bottom:1px solid var(--line);text-align:right;white-space:nowrap}
tr>:first-child,#lines tr>:nth-child(2){min-width:140px;text-align:left;white-space:normal;overflow-wrap:anywhere}
tr>:first-child{padding-left:0}
li{overflow-wrap:anywhere}
tbody tr:hover{background:var(--free)}
.bar{display:inline-block;width:64px;height:8px;margin-left:8px;border-radius:2px;background:linear-gradient(90deg,var(--colour) var(--used),var(--line) 0)}
${colours}
${pickedOut.join("\n")}
`;
}
