import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderChatMessage,renderMarkdown}from"./chunk-O4CUZF2N.js";import"./chunk-6ZSJG73J.js";import"./chunk-IGYC6M5R.js";import"./chunk-YPBIKRH7.js";import"./chunk-PMCWZVNS.js";import"./chunk-SORVOMMK.js";export{renderChatMessage,renderMarkdown};
