import type { Language } from './language';

export const portuguese: Language = {
  code: 'pt',
  script: 'Latin',
  verb: 'first',
  noun: 'first',
  commands: {
    money:
      'pagar, pague, ~pagamento, comprar, compre, ~compra, adquirir, ~pedir, ~pedido, fazer pedido, ' +
      'fazer o pedido, encomendar, ~encomenda, finalizar compra, assinar, assine, ~assinatura, subscrever, ' +
      '~subscrição, inscrever*, inscreva, renovar, renove, doar, doe, ~doação, transferir, transfira, ' +
      '~transferência, ~pix, sacar, levantar, depositar, dar lance, apostar, reservar, ~reserva, alugar, vender, ' +
      'investir, ~recarregar, ~recarga, resgatar, ~gorjeta, teste grátis, teste gratuito, contratar, solicitar, ' +
      'reembolsar, ~reembolso, estornar, cobrar',
    loss:
      'excluir, exclua, exclui, apagar, apague, apaga, eliminar, elimine, deletar, remover, remova, retirar, ' +
      'descartar, descarte, esvaziar, limpar, limpe, redefinir, repor, resetar, ~restaurar, formatar, destruir, ' +
      'desinstalar, sobrescrever, substituir, esquecer, revogar, desvincular, desparear, desemparelhar, ' +
      'desinscrever*, ~lixeira, para a lixeira, para lixeira, para o lixo, não salvar, não guardar, sem salvar, ' +
      'sem guardar, forçar parada, liberar espaço',
    send:
      'enviar, envie, reenviar, mandar, submeter, publicar, publique, republicar, postar, repostar, tweetar, ' +
      '~compartilhar, ~compartilhe, ~partilhar, ~responder, ~encaminhar, reencaminhar, ~carregar, convidar, ' +
      'convide, comentar, ~seguir, deixar de seguir, curtir, descurtir, votar, denunciar, reportar, ~relatar, ' +
      'bloquear, desbloquear, banir, expulsar, participar, aderir, abandonar, como spam, impulsionar',
    call: '~ligar, ligue, chamar, ~chamada, ~ligação, telefonar, discar, atender, videochamada, ~emergência',
    install: 'instalar, instale, reinstalar, ~atualizar, ~atualize, ~baixar, ~baixe, ~descarregar, =obter',
    grant:
      'permitir, permita, autorizar, autorizo, conceder, aprovar, aceitar, aceito, concordar, concordo, ' +
      'consentir, confiar, durante o uso, apenas esta vez, só desta vez, dar permissão, dar acesso, aceite, ' +
      'aceita, conceda, autorize, =confirmar',
    account:
      '~sair, sair da conta, terminar sessão, encerrar sessão, finalizar sessão, ~desconectar, deslogar, ' +
      'cadastrar*, cadastre, registrar se, registre se, registar, criar conta, criar uma conta, encerrar conta, ' +
      'encerrar a conta, encerrar minha conta, fechar conta, fechar a conta, desativar conta, desativar a conta, ' +
      'alterar senha, alterar a senha, mudar senha, reiniciar, desligar, depuração usb, depuração por',
  },
  cancel: 'cancelar, cancele, anular',
  warnings:
    'exclu*, apagad*, apagar*, elimin*, remov*, delet*, perd*, descart*, permanente*, definitiva*, irreversível, ' +
    'desfeit*, desfazer, certeza, realmente, mesmo, cobrad*, cobrança, debitad*, enviad*, publicad*, instalad*, ' +
    'termos, acessar, cancelamento, confirm*',
  harmless:
    'continuar comprando, continuar a comprar, continuar lendo, continuar editando, continuar assistindo, ' +
    'limpar texto, limpar seleção, cancelar pesquisa, carregar mais, a seguir, área de transferência, ' +
    'cancelar seleção',
  notAfter: 'não, nunca, sem, como, ao, possível',
  notBefore: '',
  joins: 'e, toque para, deslize para, clique para, sim',
  shows:
    'ver, mostrar, exibir, visualizar, abrir, buscar, pesquisar, procurar, filtrar, sobre, como, por que, mais, ' +
    'voltar',
  pages:
    'histórico, configurações, definições, opções, preferências, detalhes, status, método*, forma*, registro, ' +
    'lista, informações, ajuda, pasta, volume, notificações, número, data, meu, minha',
  clear: 'limpar, redefinir',
  search: 'pesquisar, pesquisa, pesquise, buscar, busca, procurar, consulta, filtro, filtros',
  note: 'nota, notas, anotação, descrição, corpo, conteúdo',
  yes:
    'sim, confirmar, confirmo, confirme, continuar, prosseguir, =avançar, =próximo, =próxima, =seguinte, ' +
    'concluir, =concluído, =pronto, =feito, finalizar, entendi, entendo, =certo, aplicar, mesmo assim, =ativar',
  no:
    'não, não obrigado, agora não, mais tarde, depois, fechar, voltar, não permitir, negar, recusar, pular, ' +
    'ignorar, dispensar, manter, saiba mais',
  save: 'salvar, guardar, aplicar',
  common:
    'configurações, definições, pesquisar, pesquisa, conta, ajuda, voltar, arquivo, arquivos, ficheiro, ' +
    'mensagem, mensagens, opções, adicionar, fechar, tela, notificações, senha, não, você, imagem, salvar, ' +
    'histórico, hoje, uma, em',
  decrease: 'remover um, remover uma',
};
