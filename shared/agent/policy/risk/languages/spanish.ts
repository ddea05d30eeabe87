import type { Language } from './language';

export const spanish: Language = {
  code: 'es',
  script: 'Latin',
  verb: 'first',
  noun: 'first',
  commands: {
    money:
      'pagar, paga, pague, págalo, ~pago, comprar, ~compra, compre, cómpralo, adquirir, ~pedir, ~pedido, ' +
      '~ordenar ahora, realizar pedido, realizar el pedido, hacer pedido, hacer el pedido, tramitar, ' +
      'finalizar compra, suscribir*, suscríbe*, suscríbase, ~suscripción, renovar, renueva, donar, dona, ' +
      '~donación, transferir, transfiere, ~transferencia, retirar, depositar, ingresar dinero, pujar, apostar, ' +
      'reservar, ~reserva, alquilar, rentar, vender, invertir, ~recargar, canjear, ~propina, prueba gratis, ' +
      'prueba gratuita, probar gratis, contratar, solicitar, reembolsar, ~reembolso, cobrar, abonar, ' +
      'mejorar plan, ~apoyar, ~apoya',
    loss:
      'eliminar*, elimina, elimine, elimínal*, borrar*, borra, borre, bórral*, suprimir, quitar*, quita, ' +
      'remover, descartar*, descarta, desechar, vaciar, vacía, limpiar, limpia, restablecer, restablece, ' +
      'reestablecer, resetear, ~restaurar, formatear, destruir, desinstalar, desinstala, sobrescribir, ' +
      'sobreescribir, reemplazar, sustituir, olvidar, revocar, desvincular, desemparejar, desuscribir*, de baja, ' +
      '~papelera, a la papelera, no guardar, sin guardar, forzar detención, forzar cierre, liberar espacio, ' +
      'purgar, deshacer cambios, deshacer los cambios, dar de baja, abandonar cambios',
    send:
      'enviar*, envía, envíe, envíal*, envíanos, reenviar, mandar, publicar, publica, republicar, postear, ' +
      'repostear, twittear, retuitear, ~compartir, ~comparte, ~responder, ~subir, ~cargar, invitar, invita, ' +
      'comentar, ~seguir, dejar de seguir, me gusta, votar, denunciar, reportar, ~informar, bloquear, ' +
      'desbloquear, expulsar, unirse, unirme, únete, abandonar, como spam, impulsar, echar, patear, vetar, ' +
      'banear',
    call: 'llamar*, llama, llame, ~llamada, videollamada, =marcar, contestar, devolver llamada, ~emergencia, colgar',
    install: 'instalar, instala, reinstalar, ~actualizar, ~actualiza, ~descargar, ~descarga, =obtener',
    grant:
      'permitir, permite, permito, autorizar, autorizo, conceder, otorgar, aprobar, acepto, estoy de acuerdo, ' +
      'consentir, confiar, mientras se usa, solo esta vez, dar permiso, dar acceso, firmar, aceptar, acepta, ' +
      'acepte, concede, autoriza, aprueba, =confirmar',
    account:
      'cerrar sesión, cerrar la sesión, cierra sesión, cierra la sesión, finalizar sesión, ~salir, ' +
      'desconectarse, registrarse, registrarme, regístrate, crear cuenta, crear una cuenta, cerrar cuenta, ' +
      'cerrar la cuenta, cerrar mi cuenta, desactivar cuenta, desactivar la cuenta, desactivar mi cuenta, ' +
      'cambiar contraseña, cambiar la contraseña, reiniciar, apagar, depuración usb, depuración por usb, ' +
      'depuración inalámbrica',
  },
  cancel: 'cancelar, cancela, anular, anula',
  warnings:
    'elimin*, borrar*, borrad*, perder*, pierd*, descart*, quitar*, permanente*, definitiva*, irreversible, ' +
    'deshacer, seguro de, seguro que, segura de, realmente, cobrar*, cargo, enviar*, publicar*, instalar*, ' +
    'cerrará, términos, acceder, cancelación, invita*, solicitud, cookies, permiso*, privacidad, condiciones, ' +
    'confirm*',
  harmless:
    'seguir comprando, continuar comprando, seguir leyendo, seguir editando, seguir viendo, continuar leyendo, ' +
    'borrar texto, cancelar búsqueda, cargar más, subir volumen, cancelar selección, seguir buscando',
  notAfter: 'no, nunca, sin, cómo, al, se pudo, se puede',
  notBefore: '',
  joins: 'y, e, toca para, pulsa para, desliza para, sí',
  shows: 'ver, mostrar, abrir, buscar, filtrar, explorar, acerca, cómo, por qué, qué, más, volver',
  pages:
    'historial, ajustes, configuración, opciones, preferencias, detalles, estado, método*, forma*, registro, ' +
    'lista, información, ayuda, carpeta, volumen, notificaciones, número, fecha, mi, mis',
  clear: 'borrar, limpiar, restablecer',
  search: 'buscar, busca, búsqueda, consulta, filtro, filtros',
  note: 'nota, notas, descripción, cuerpo, contenido',
  yes:
    'sí, aceptar, vale, de acuerdo, confirmar, confirmo, confirma, continuar, proceder, =siguiente, =listo, ' +
    '=hecho, finalizar, terminar, completar, entendido, entiendo, aplicar, de todos modos, de todas formas, ' +
    '=adelante, =activar',
  no:
    'no, no gracias, ahora no, más tarde, cerrar, atrás, volver, regresar, no permitir, denegar, rechazar, ' +
    'omitir, conservar, mantener, más información',
  save: 'guardar, aplicar',
  common:
    'ajustes, configuración, búsqueda, inicio, cuenta, ayuda, atrás, siguiente, archivo, archivos, mensaje, ' +
    'mensajes, más, opciones, añadir, cerrar, pantalla, notificaciones, contraseña, nuevo, nueva, carpeta, ' +
    'correo, imagen, usuario, los, las, y, volver, historial, reproducir, sonido, hoy',
  decrease: 'quitar uno, quitar una, eliminar uno',
};
