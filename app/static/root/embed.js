// The one address that docs pages name. It leads to the current release's files.
import "./assets/widget-element.js";
