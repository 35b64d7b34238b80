import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderChatMessage,renderMarkdown}from"./chunk-T3NVLD6T.js";import"./chunk-EB67EO37.js";import"./chunk-FCOAIGD4.js";import"./chunk-YPBIKRH7.js";import"./chunk-PMCWZVNS.js";import"./chunk-SORVOMMK.js";export{renderChatMessage,renderMarkdown};
