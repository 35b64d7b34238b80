import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{examPairs,examVersion,twinsOf}from"./chunk-HTTYAP4V.js";import"./chunk-67FOSSML.js";import"./chunk-PFWAPUYB.js";import"./chunk-MQMJGVGP.js";import"./chunk-YF7L3LH7.js";import"./chunk-LXCARE4O.js";import"./chunk-SORVOMMK.js";export{examPairs,examVersion,twinsOf};
