// What the package says of the libraries that are bundled in it: their licences, and a CycloneDX
// bill of materials. Tools that read package.json see none of them, since none is a dependency.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Contrib, Enums, Models, Serialize, Spec } from '@cyclonedx/cyclonedx-library';
import { PackageURL } from 'packageurl-js';
import parseLicence from 'spdx-expression-parse';
import type { Files } from './bundle.ts';

const manifestIn = (folder: string): { name: string; version: string } =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function notice(folder: string): string {
  const { name, version } = manifestIn(folder);
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} is bundled, but has no licence file to pass on`);
  return `=== ${name} ${version} ===\n\n${readFileSync(join(folder, licence), 'utf8')}`;
}

const builder = new Contrib.FromNodePackageJson.Builders.ComponentBuilder(
  new Contrib.FromNodePackageJson.Factories.ExternalReferenceFactory(),
  new Contrib.License.Factories.LicenseFactory(parseLicence),
);

function componentIn(folder: string): Models.Component {
  const component = builder.makeComponent(manifestIn(folder)) as Models.Component;
  component.purl = new PackageURL(
    'npm',
    component.group,
    component.name,
    component.version,
  ).toString();
  component.bomRef.value = component.purl;
  return component;
}

/** It has no date and no serial number, so that every build gives the same bytes. */
function billOfMaterials(folders: string[]): string {
  const bom = new Models.Bom();
  const ours = componentIn('.');
  bom.metadata.component = ours;
  bom.metadata.lifecycles.add(Enums.LifecyclePhase.Build);
  bom.metadata.tools.components.add(componentIn('node_modules/@cyclonedx/cyclonedx-library'));
  for (const library of folders.map(componentIn)) {
    bom.components.add(library);
    ours.dependencies.add(library.bomRef);
  }
  const normalizers = new Serialize.JSON.Normalize.Factory(Spec.Spec1dot6);
  return new Serialize.JsonSerializer(normalizers).serialize(bom, { sortLists: true, space: 2 });
}

/** `inputs` are the paths of all the modules that were bundled. */
export function thirdPartyFiles(inputs: string[]): Files {
  const folderOf = (input: string) =>
    /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(input)?.[0];
  const folders = [...new Set(inputs.flatMap((input) => folderOf(input) ?? []))].sort();
  return new Map([
    ['THIRD-PARTY.txt', folders.map(notice).join('\n')],
    ['bom.cdx.json', billOfMaterials(folders)],
  ]);
}
