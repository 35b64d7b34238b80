import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{fileURLToPath}from"node:url";function assetPath(name){return fileURLToPath(new URL(`../dist/${name}`,import.meta.url))}export{assetPath};
