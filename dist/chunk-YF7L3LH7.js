import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createHash}from"node:crypto";function shortHash(...parts){return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0,16)}export{shortHash};
