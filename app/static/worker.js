// Starts the worker that the page named. A failure is thrown outside the promise, so that the page hears of it.

import(`./${self.name}.js`).then((worker) => worker.default()).catch(reportError);
