// The parsers, loaded on first use. Importing each costs milliseconds, and plain JSON Lines need
// none. This file is CommonJS because only `require` loads a package both late and at once.
exports.loadCsvParser = () => require('papaparse');
exports.loadJsonParser = () => require('jsonc-parser');
exports.loadNpyParser = () => require('npyjs');
exports.loadPngParser = () => require('pngjs');
exports.loadJpegParser = () => require('jpeg-js');
exports.loadExifParser = () => require('exif-reader');
