import { followAddress } from './address.ts';
import { startFiles } from './files/files.ts';
import { startPickers } from './pickers.ts';
import { startKeyBar } from './playground/key-bar.ts';
import { startPlayground } from './playground/playground.ts';
import { startConstant } from './sections/constant.ts';
import { startCores } from './sections/cores.ts';
import { startPresign } from './sections/presign.ts';
import { startSampling } from './sections/sampling.ts';
import { startSets } from './sections/sets.ts';
import { startSpeed } from './sections/speed.ts';
import { ignoreStrayDrops } from './ui/file-input.ts';
import { startTheme } from './ui/theme.ts';

ignoreStrayDrops();
startTheme();
startPickers();
startKeyBar();
startPlayground();
startSpeed();
startSets();
startSampling();
startPresign();
startCores();
startConstant();
startFiles();
// Last, since it makes the first choice.
followAddress();
