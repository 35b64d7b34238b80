import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{digestOf,download,progressReporter,sizeText,storeFile}from"./chunk-2DKO4KJK.js";import"./chunk-6U3DFM6F.js";import"./chunk-SORVOMMK.js";export{digestOf,download,progressReporter,sizeText,storeFile};
