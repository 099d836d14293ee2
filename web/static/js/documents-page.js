// The Documents page, put together.

import { startCopying } from "./copy.js";
import { startLiveContent } from "./live.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startStream } from "./stream.js";

reportFailedRequests();
startRegions();
startLiveContent();
startCopying();
startStream();
