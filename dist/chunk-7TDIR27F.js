import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function plural(count,noun){return`${count} ${noun}${count===1?"":"s"}`}function listed(items,conjunction="and"){return items.length>1?`${items.slice(0,-1).join(", ")} ${conjunction} ${items.at(-1)}`:items.join()}export{plural,listed};
