import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function append(groups,key,item){let group=groups.get(key);group?group.push(item):groups.set(key,[item])}function groupBy(items,keyOf){let groups=new Map;for(let item of items)append(groups,keyOf(item),item);return groups}export{append,groupBy};
