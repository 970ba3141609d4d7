// The two parsers, loaded on first use. Importing them costs some 15 ms, and plain JSON Lines need
// neither. This file is CommonJS because only `require` loads a package both late and at once.
exports.loadCsvParser = () => require('papaparse');
exports.loadJsonParser = () => require('jsonc-parser');
