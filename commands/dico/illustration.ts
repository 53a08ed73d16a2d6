import { picture, type Part, type View } from '../../src/discord/view.ts';
import type { Picture, PictureFile } from '../../src/pictures/picture.ts';
import { optionalPicture, type Painting } from '../pictures.ts';

/** A message whose text says all that its picture does. */
export interface Illustrated {
  readonly picture?: Picture;
  /** For those who cannot see it. */
  readonly description: string;
  readonly view: (picture?: Part) => View;
}

function assembled({ description, view }: Illustrated, file: PictureFile | undefined): View {
  return file ? { ...view(picture(file, description)), files: [file] } : view();
}

export async function painted(painting: Painting, message: Illustrated): Promise<View> {
  return assembled(message, await optionalPicture(painting, message.picture));
}
