import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var UTF_16_MARKS={fffe:"utf-16le",feff:"utf-16be"};function encodingOf(bytes){return UTF_16_MARKS[bytes.toString("hex",0,2)]??"utf-8"}function decode(bytes){return new TextDecoder(encodingOf(bytes)).decode(bytes)}function decodeText(bytes){return withLineFeeds(cleanText(decode(bytes)))}function cleanText(text){return text.replaceAll("\0","").replace(/^(\uFEFF|\uFFFD{2})/,"").replaceAll(`\r
`,`
`)}function withLineFeeds(text){if(!/\r(?![\r\n])/.test(text))return text;let lines=text.split(`
`),endsComment=line=>/#|\/\//.test(line.slice(0,line.trimEnd().lastIndexOf("\r")+1));return text.split("\r").length>=lines.length||lines.some(endsComment)?text.replaceAll("\r",`
`):text}function differsFromGit(bytes){return encodingOf(bytes)!=="utf-8"||bytes.includes(13)&&decodeText(bytes)!==cleanText(decode(bytes))}function linesOf(text){let lines=text.split(`
`);return lines.at(-1)===""&&lines.pop(),lines}function countLines(text){let count=0;for(let at=text.indexOf(`
`);at>=0;at=text.indexOf(`
`,at+1))count++;return count}function looksBinary(bytes){let start=bytes.subarray(0,8e3);if(!start.includes(0))return!1;let text=cleanText(decode(start));return(text.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length??0)*20>text.length||text.length<8}export{decode,decodeText,cleanText,withLineFeeds,differsFromGit,linesOf,countLines,looksBinary};
