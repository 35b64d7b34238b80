import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{shortHash}from"./chunk-YF7L3LH7.js";function withoutLayout(code){return code.replace(/[\s;]+/g,"").replaceAll("'",'"').replace(/,(?=[)\]}]|$)/g,"")}function lineFingerprint(code){return shortHash(withoutLayout(code))}export{withoutLayout,lineFingerprint};
